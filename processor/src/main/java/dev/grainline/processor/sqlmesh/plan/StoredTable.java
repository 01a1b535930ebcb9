package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Manifest.ColumnEntry;
import dev.grainline.processor.model.Validity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's accumulated rows depend on.
 *
 * @param record null if only the model's file is known
 * @param schemaPrefix null if the manifest does not tell
 * @param location the properties that decide which physical table is the model's
 */
record StoredTable(
    String table,
    @Nullable String record,
    @Nullable String schemaPrefix,
    String kind,
    SortedSet<String> key,
    Map<String, ColumnEntry> columns,
    Map<String, String> location,
    Manifest.Dating dating) {
  private static final List<String> LOCATING =
      List.of("enabled", "gateway", "physical_schema_override", "physical_version");

  static List<StoredTable> of(Manifest manifest) {
    Manifest.Heading heading = manifest.heading();
    List<StoredTable> tables = new ArrayList<>();
    manifest
        .models()
        .forEach(
            (table, entry) -> {
              Map<String, ColumnEntry> columns = new LinkedHashMap<>();
              entry.columns().forEach(column -> columns.put(column.name(), column));
              tables.add(
                  new StoredTable(
                      table,
                      entry.record(),
                      heading == null ? null : heading.schemaPrefix(),
                      entry.kind(),
                      new TreeSet<>(entry.grain()),
                      columns,
                      heading == null ? Map.of() : Map.of("dialect", heading.dialect()),
                      entry.dating()));
            });
    return tables;
  }

  /**
   * An earlier release may have emitted the user's query with other respellings, so a key can be
   * made either as the gate has it or as it is {@code written}.
   */
  static StoredTable of(LoadedModel model, @Nullable LoadedModel gate, @Nullable String written) {
    SortedSet<String> key = names(model.kindSettings().getOrDefault("unique_key", ""));
    List<QueryParts> queries =
        Stream.concat(
                Stream.ofNullable(gate).map(LoadedModel::query),
                Stream.ofNullable(written)
                    .map(sql -> Syntax.parse("SELECT 1 FROM (" + sql + "\n) AS query")))
            .map(QueryParts::new)
            .toList();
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
                        type,
                        key.contains(name)
                            ? queries.stream()
                                .flatMap(query -> query.usersOperations(name).stream())
                                // The first release put OPERATOR() round some of PostgreSQL's.
                                .map(operations -> operations.replaceAll(" operator\\b", ""))
                                .distinct()
                                .toList()
                            : List.of(),
                        List.of())));
    Map<String, String> location = new HashMap<>(model.properties());
    location.keySet().retainAll(LOCATING);
    return new StoredTable(
        model.name(), null, null, model.kind(), key, columns, location, dating(model, gate, key));
  }

  /** A history of snapshots has no setting for their time, but its gate has that in the grain. */
  private static Manifest.Dating dating(
      LoadedModel model, @Nullable LoadedModel gate, Set<String> key) {
    Map<String, String> settings = model.kindSettings();
    SortedSet<String> beyondKey =
        names(gate == null ? "" : gate.properties().getOrDefault("grain", ""));
    beyondKey.removeAll(key);
    return new Manifest.Dating(
        settings.getOrDefault("updated_at_name", String.join(", ", beyondKey)),
        new Validity(
            settings.getOrDefault("valid_from_name", Validity.USUAL.from()),
            settings.getOrDefault("valid_to_name", Validity.USUAL.to())));
  }

  private static SortedSet<String> names(String list) {
    return new TreeSet<>(List.of(list.replaceAll("^\\(|\\)$", "").split(" , ", -1)));
  }

  boolean isStateful() {
    return LoadedModel.isStateful(kind);
  }
}
