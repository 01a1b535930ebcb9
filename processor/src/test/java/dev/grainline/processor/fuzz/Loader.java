package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Puts the rows of a random project's inputs where its records say they are. */
record Loader(LiveProject live, Engine engine) {

  void create(List<Table> tables) {
    live.query("CREATE SCHEMA raw");
    for (Table table : tables) {
      if (table.role() == Table.Role.SOURCE) {
        live.query(
            table.columns().stream()
                .map(column -> column.sql() + " " + column.type().sql(engine))
                .collect(joining(", ", "CREATE TABLE " + table.name() + " (", ")")));
      }
    }
  }

  void fill(Table table, List<Row> rows) {
    String file = table.record().toLowerCase(Locale.ROOT) + ".csv";
    switch (table.role()) {
      case SEED -> live.write("seeds/" + file, csv(table, rows));
      case FILE -> live.write("landing/" + file, csv(table, rows));
      case SOURCE -> {
        live.query("DELETE FROM " + table.name());
        if (!rows.isEmpty()) {
          live.query(
              rows.stream()
                  .map(
                      row ->
                          cells(table, row, "NULL", (type, value) -> type.literal(value, engine)))
                  .collect(joining("), (", "INSERT INTO " + table.name() + " VALUES (", ")")));
        }
      }
      case MODEL, HISTORY -> {}
    }
  }

  private static String csv(Table table, List<Row> rows) {
    return Stream.concat(
            Stream.of(table.columns().stream().map(Column::name).collect(joining(","))),
            rows.stream()
                .map(
                    row ->
                        cells(
                            table, row, "", (type, value) -> Quotes.identifier(type.text(value)))))
        .collect(joining("\n", "", "\n"));
  }

  private static String cells(
      Table table, Row row, String missing, BiFunction<Type, Object, String> write) {
    return table.columns().stream()
        .map(
            column ->
                Optional.ofNullable(row.get(column))
                    .map(value -> write.apply(column.type(), value))
                    .orElse(missing))
        .collect(joining(","));
  }
}
