package dev.grainline.processor.dbt;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.format.Bundled;
import dev.grainline.processor.lower.SourceTypes;
import java.util.Map;
import java.util.stream.Stream;

/** The macros that are the same in every project. Each is emitted only if a model needs it. */
enum MacroSource {
  RUN,
  SOURCE,
  SEED,
  FILES,
  HISTORY,
  BY_TIME;

  static String path(String name) {
    return "macros/grainline/" + name + ".sql";
  }

  void addTo(Map<String, String> files, SqlDialect dialect) {
    String name = "grainline_" + Identifiers.lowerName(this) + ".sql";
    files.computeIfAbsent(
        "macros/" + name,
        unused -> {
          String text = Bundled.text(MacroSource.class, name);
          String types =
              Stream.of(
                      ColumnType.Scalar.TEXT,
                      ColumnType.Scalar.DATE,
                      ColumnType.Scalar.INSTANT,
                      ColumnType.Scalar.ZONED)
                  .map(type -> Jinja.string(dialect.type(type)))
                  .collect(joining(", "));
          return this != SOURCE
              ? text.replace("TYPE_NAMES", types)
              : text.replace(
                  "PIECES",
                  new SourceTypes(dialect)
                      .allPieces().entrySet().stream()
                          .map(
                              piece ->
                                  "    "
                                      + Jinja.string(piece.getKey())
                                      + ": "
                                      + Jinja.string(piece.getValue())
                                      + ",\n")
                          .collect(joining("", "{\n", "  }")));
        });
  }
}
