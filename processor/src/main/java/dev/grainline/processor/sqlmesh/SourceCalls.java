package dev.grainline.processor.sqlmesh;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.format.Bundled;
import dev.grainline.processor.format.Yaml;
import dev.grainline.processor.lower.SourceTypes;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells {@code grainline_source.py} what the external models do not say about a model's sources.
 */
record SourceCalls(SqlDialect dialect, Map<TableName, Relation> sources, String project) {
  static SourceCalls of(SqlDialect dialect, Warehouse warehouse) {
    Map<TableName, Relation> sources = new HashMap<>();
    Stream.concat(warehouse.upstream().stream(), warehouse.models().stream().map(Model::relation))
        .filter(Relation::isForeign)
        .forEach(source -> sources.put(source.name(), source));
    return new SourceCalls(dialect, sources, warehouse.settings().name());
  }

  /** The text of the macro's file, with the SQL for the types that these sources have. */
  String filled(String macro) {
    SourceTypes types = new SourceTypes(dialect);
    String usual = macro.replace("_SQL = {}", "_SQL = " + dictionary(types.pieces()));
    return sources.values().stream()
            .flatMap(source -> source.columns().stream())
            .noneMatch(column -> column.type().isOpaque())
        ? usual
        : usual
            + "\n\n"
            + Bundled.text(MacroFile.class, "grainline_source_types.py")
                .replace(
                    "_SQL.update({})", "_SQL.update(" + dictionary(types.opaquePieces()) + ")");
  }

  private static String dictionary(Map<String, String> pieces) {
    return pieces.entrySet().stream()
        .map(piece -> "    \"%s\": %s,\n".formatted(piece.getKey(), Yaml.quote(piece.getValue())))
        .collect(joining("", "{\n", "}"));
  }

  /** The statements for a query that computes the model's rows, and for its audits. */
  List<String> of(Model model) {
    Set<TableName> mapped =
        model.body() instanceof Body.Mapping mapping
            ? mapping.branches().stream().map(branch -> branch.input().name()).collect(toSet())
            : Set.of();
    return Stream.of(
            Stream.of(model.name()),
            model.reads().stream(),
            model.rules().stream().flatMap(rule -> rule.tables().stream()))
        .flatMap(tables -> tables)
        .distinct()
        .map(sources::get)
        .filter(Objects::nonNull)
        .flatMap(source -> call(source, mapped.contains(source.name())).stream())
        .toList();
  }

  private Optional<String> call(Relation source, boolean mapped) {
    List<String> arguments = new ArrayList<>();
    if (source.owner() == Relation.Owner.MANAGED || !source.project().equals(project)) {
      source
          .columns()
          .forEach(
              column ->
                  arguments.add(
                      Quoting.identifier(column.name()) + "::" + dialect.type(column.type())));
    }
    if (mapped) {
      listed("instants", source, ColumnType.Scalar.INSTANT).ifPresent(arguments::add);
    }
    listed("wall_clocks", source, ColumnType.Scalar.WALL_CLOCK).ifPresent(arguments::add);
    String table = SqlMeshSpelling.name(source.name());
    return arguments.isEmpty()
        ? Optional.empty()
        : Optional.of("@grainline_source(" + table + ", " + String.join(", ", arguments) + ")");
  }

  private static Optional<String> listed(String argument, Relation source, ColumnType type) {
    List<String> names =
        source.columns().stream()
            .filter(column -> column.type().element() == type)
            .map(Column::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(argument + " := " + ModelFile.names(names));
  }
}
