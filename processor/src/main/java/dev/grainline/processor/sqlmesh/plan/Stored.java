package dev.grainline.processor.sqlmesh.plan;

import static java.util.Objects.requireNonNullElse;

import dev.grainline.processor.format.ManifestFile;
import dev.grainline.processor.format.ManifestFile.ColumnEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a table's accumulated rows depend on.
 *
 * @param record null if only the model's file is known
 * @param schemaPrefix null if only the model's file is known
 * @param location the properties that decide which physical table is the model's
 * @param updatedAt the column by which versions are told apart; empty if there is none
 */
record Stored(
    String table,
    @Nullable String record,
    @Nullable String schemaPrefix,
    String kind,
    SortedSet<String> key,
    Map<String, ColumnEntry> columns,
    Map<String, String> location,
    String updatedAt) {
  private static final List<String> LOCATING =
      List.of("enabled", "gateway", "physical_schema_override", "physical_version");

  static List<Stored> of(ManifestFile manifest) {
    List<Stored> tables = new ArrayList<>();
    manifest
        .models()
        .forEach(
            (table, entry) -> {
              Map<String, ColumnEntry> columns = new LinkedHashMap<>();
              entry.columns().forEach(column -> columns.put(column.name(), column));
              tables.add(
                  new Stored(
                      table,
                      entry.record(),
                      requireNonNullElse(manifest.schemaPrefix(), ""),
                      entry.kind(),
                      new TreeSet<>(entry.grain()),
                      columns,
                      Map.of("dialect", manifest.dialect()),
                      ""));
            });
    return tables;
  }

  static Stored of(LoadedModel model, @Nullable LoadedModel gate) {
    SortedSet<String> key =
        new TreeSet<>(
            List.of(
                model
                    .kindSettings()
                    .getOrDefault("unique_key", "")
                    .replaceAll("^\\(|\\)$", "")
                    .split(" , ", -1)));
    QueryParts query = new QueryParts(gate == null ? List.of() : gate.query());
    Map<String, ColumnEntry> columns = new LinkedHashMap<>();
    model
        .columns()
        .forEach(
            (name, type) ->
                columns.put(
                    name,
                    new ColumnEntry(
                        name,
                        name,
                        type,
                        null,
                        key.contains(name) ? query.usersOperations(name).stream().toList() : null,
                        List.of())));
    Map<String, String> location = new HashMap<>(model.properties());
    location.keySet().retainAll(LOCATING);
    return new Stored(
        model.name(),
        null,
        null,
        model.kind(),
        key,
        columns,
        location,
        model.kindSettings().getOrDefault("updated_at_name", ""));
  }

  boolean isStateful() {
    return LoadedModel.isStateful(kind);
  }
}
