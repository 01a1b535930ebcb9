package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Puts the rows of a random project's inputs where its records say they are. */
record Loader(LiveProject live, Engine engine) {

  void create(List<Table> tables) {
    live.query("CREATE SCHEMA raw");
    for (Table table : tables) {
      if (isHeldByEngine(table)) {
        live.query(
            table.columns().stream()
                .map(column -> column.sql() + " " + column.type().sql(engine))
                .collect(joining(", ", "CREATE TABLE raw." + stem(table) + " (", ")")));
      }
    }
  }

  void fill(Table table, List<Row> rows) throws IOException {
    if (isHeldByEngine(table)) {
      live.query("DELETE FROM raw." + stem(table));
      if (!rows.isEmpty()) {
        live.query(
            rows.stream()
                .map(row -> literals(table, row, engine))
                .collect(joining("), (", "INSERT INTO raw." + stem(table) + " VALUES (", ")")));
      }
    }
    FileForm form = table.file();
    if (form == null) {
      return;
    }
    Path file =
        Files.createDirectories(
                live.folder().resolve(table.role() == Table.Role.SEED ? "seeds" : "landing"))
            .resolve(stem(table) + "." + form.extension());
    if (form instanceof FileForm.Csv csv) {
      Files.write(file, csv.content(table.columns(), rows));
    } else if (form instanceof FileForm.Json json) {
      Files.write(file, json.content(table.columns(), rows));
    } else {
      live.query("COPY raw." + stem(table) + " TO " + Quotes.sql(file.toString()));
    }
  }

  private static boolean isHeldByEngine(Table table) {
    return table.role() == Table.Role.SOURCE || table.file() instanceof FileForm.Parquet;
  }

  private static String stem(Table table) {
    return table.record().toLowerCase(Locale.ROOT);
  }

  /** A query for the rows; empty if there are none. */
  static String values(Table table, List<Row> rows, Engine engine) {
    return rows.isEmpty()
        ? ""
        : rows.stream()
            .map(row -> literals(table, row, engine))
            .collect(joining("), (", "VALUES (", ")"));
  }

  static String literals(Table table, Row row, Engine engine) {
    return table.columns().stream()
        .map(
            column ->
                row.get(column) == null ? "NULL" : column.type().literal(row.get(column), engine))
        .collect(joining(","));
  }
}
