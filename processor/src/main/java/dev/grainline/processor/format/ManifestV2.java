package dev.grainline.processor.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.grainline.TargetTool;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.format.Manifest.ColumnEntry;
import dev.grainline.processor.format.Manifest.ModelEntry;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Validity;
import dev.grainline.processor.model.Warehouse;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Version 2 of the manifest: {@code grainline.json}, and a file for each model. Nothing in it
 * changes with another record unless the model's SQL or history does, so that branches merge.
 *
 * @param target left out for SQLMesh
 * @param files those that no model brings
 */
public record ManifestV2(
    int formatVersion,
    String project,
    String dialect,
    @Nullable String schemaPrefix,
    @Nullable String target,
    List<String> files)
    implements StoredForm {
  static final int VERSION = 2;
  private static final String DBT = "dbt";

  /** With decimals, the types that their SQL type tells apart; columns of others are listed. */
  public static final List<ColumnType> PLAIN_TYPES =
      List.of(
          ColumnType.Scalar.TEXT,
          ColumnType.Scalar.BOOLEAN,
          ColumnType.Scalar.SHORT,
          ColumnType.Scalar.INT,
          ColumnType.Scalar.LONG,
          ColumnType.Scalar.FLOAT,
          ColumnType.Scalar.DOUBLE,
          ColumnType.Scalar.DATE,
          ColumnType.Scalar.UUID,
          ColumnType.Scalar.INSTANT);

  /** The manifest's files by path, given the paths of those that it is to list. */
  public static Map<String, String> write(
      Warehouse warehouse, Collection<String> shared, Map<TableName, Set<String>> byModel) {
    Manifest.Heading heading = Manifest.heading(warehouse.settings());
    KeyRecipes recipes = new KeyRecipes(warehouse, Wording.WRITTEN);
    Map<String, String> written = new HashMap<>();
    written.put(
        Manifest.PATH,
        Json.lines(
            new ManifestV2(
                VERSION,
                heading.project(),
                heading.dialect(),
                heading.schemaPrefix().isEmpty() ? null : heading.schemaPrefix(),
                heading.target() == TargetTool.DBT ? DBT : null,
                shared.stream().sorted().toList())));
    for (Model model : warehouse.models()) {
      written.put(
          path(model.name()),
          Json.lines(ModelForm.of(model, recipes, byModel.getOrDefault(model.name(), Set.of()))));
    }
    return written;
  }

  private static String path(TableName table) {
    String name =
        FileNames.of(table, () -> "table-" + Fingerprint.sha256(table.key()).substring(0, 16));
    return Manifest.FOLDER + "/" + name + ".json";
  }

  /** Throws if a field is missing. */
  Manifest.Heading heading() {
    return new Manifest.Heading(
        project,
        requireNonNull(dialect),
        requireNonNullElse(schemaPrefix, ""),
        DBT.equals(target) ? TargetTool.DBT : TargetTool.SQLMESH);
  }

  /**
   * A model's file. Only a stateful model has a kind and keys, and lists all its columns.
   *
   * @param datedBy like {@code validFrom} and {@code validTo}, only where a history names its own
   * @param keys the recipes of each column of the grain
   */
  record ModelForm(
      String table,
      String record,
      @Nullable String kind,
      @Nullable String datedBy,
      @Nullable String validFrom,
      @Nullable String validTo,
      @Nullable Map<String, List<String>> keys,
      @Nullable List<HeldColumn> columns,
      List<String> files)
      implements StoredForm {
    static ModelForm of(Model model, KeyRecipes recipes, Collection<String> files) {
      boolean stateful = model.kind().isStateful();
      Relation relation = model.relation();
      Map<String, List<String>> keys = new LinkedHashMap<>();
      if (stateful) {
        relation.grain().forEach(column -> keys.put(column, recipes.of(model.name(), column)));
      }
      List<HeldColumn> columns =
          relation.columns().stream()
              .filter(column -> stateful || !(isFlattened(column) || isPlain(column)))
              .map(
                  column ->
                      HeldColumn.of(
                          Manifest.entry(model, column, recipes, Wording.WRITTEN),
                          isFlattened(column),
                          stateful))
              .toList();
      Manifest.Dating dating = Manifest.Dating.of(model);
      boolean isRenamed = !dating.validity().equals(Validity.USUAL);
      return new ModelForm(
          model.name().toString(),
          relation.record(),
          stateful ? Tags.kind(model) : null,
          dating.by().isEmpty() ? null : dating.by(),
          isRenamed ? dating.validity().from() : null,
          isRenamed ? dating.validity().to() : null,
          stateful ? keys : null,
          columns.isEmpty() ? null : columns,
          files.stream().sorted().toList());
    }

    private static boolean isFlattened(Column column) {
      return column.path().contains(".");
    }

    private static boolean isPlain(Column column) {
      return (column.type() instanceof ColumnType.Decimal || PLAIN_TYPES.contains(column.type()))
          && Manifest.isSameComponent(column.name(), column.path());
    }

    /** Throws if a field is missing. */
    ModelEntry read() {
      // The history guard must not take a damaged entry for one without history.
      boolean stateful = kind != null || keys != null;
      Map<String, List<String>> recipes = stateful ? requireNonNull(keys) : Map.of();
      List<HeldColumn> held =
          stateful ? requireNonNull(columns) : requireNonNullElse(columns, List.of());
      return new ModelEntry(
          requireNonNull(record),
          stateful ? requireNonNull(kind) : "",
          List.copyOf(recipes.keySet()),
          held.stream().map(column -> column.read(recipes)).toList(),
          new Manifest.Dating(
              requireNonNullElse(datedBy, ""),
              new Validity(
                  requireNonNullElse(validFrom, Validity.USUAL.from()),
                  requireNonNullElse(validTo, Validity.USUAL.to()))));
    }
  }

  /** A flattened column has neither a component nor an enum's name, which another record gives. */
  record HeldColumn(
      String name,
      @Nullable String component,
      String type,
      @Nullable String storedAs,
      @Nullable List<String> lineage)
      implements StoredForm {
    static HeldColumn of(ColumnEntry column, boolean flattened, boolean stateful) {
      String type = flattened ? column.storedType() : column.type();
      return new HeldColumn(
          column.name(),
          flattened || Manifest.isSameComponent(column.name(), column.component())
              ? null
              : column.component(),
          type,
          stateful && !type.equals(column.storedType()) ? column.storedType() : null,
          stateful ? column.lineage() : null);
    }

    ColumnEntry read(Map<String, List<String>> recipes) {
      return new ColumnEntry(
          requireNonNull(name),
          requireNonNullElse(component, name),
          requireNonNull(type),
          requireNonNullElse(storedAs, type),
          List.copyOf(recipes.getOrDefault(name, List.of())),
          List.copyOf(requireNonNullElse(lineage, List.of())));
    }
  }
}
