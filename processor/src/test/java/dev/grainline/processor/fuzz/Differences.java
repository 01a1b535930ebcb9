package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a table, after the last load, against what was worked out for it in Java. */
record Differences(LiveProject live, Outcome outcome, Table table) {

  List<String> all() {
    List<String> found = new ArrayList<>();
    List<String> failures =
        Stream.of("", "__staged", "__rejected", "__text")
            .flatMap(
                suffix ->
                    Stream.of(
                        outcome.errors().get(table.name() + suffix),
                        outcome.failed().get(table.name() + suffix)))
            .filter(Objects::nonNull)
            .map(String::valueOf)
            .toList();
    Table.Expected expected = table.expected();
    if (expected.fails()) {
      if (failures.stream().noneMatch(text -> text.matches("\\{.*(unique|not_null|_grain).*"))) {
        found.add("its broken grain gave " + failures);
      }
    } else if (!failures.isEmpty()) {
      found.add("failed with " + failures + held());
    } else if (table.role() != Table.Role.SOURCE) {
      compare(
          "rows",
          plainNumbers(expectedRows()),
          plainNumbers(select(columns(), table.name())),
          found);
      compare("warnings", List.of(expected.warnings()), List.of(warnings()), found);
      if (expected.rejected() != null) {
        List<Column> shown = new ArrayList<>(expected.rawColumns());
        shown.add(new Column("failedRules", "failed_rules", Scalar.TEXT));
        compare(
            "rejected rows",
            sortingRules(expected.rejected()),
            sortingRules(select(shown, table.name() + "__rejected")),
            found);
      }
    }
    return found.stream()
        .map(text -> table.name() + ": " + text + "\n  " + table.declaration().line())
        .toList();
  }

  /** An engine may not fail in the same way twice, so the report has to tell all. */
  private String held() {
    return Stream.of(table.name(), table.name() + "__staged")
        .filter(outcome.failed()::containsKey)
        .map(name -> "\n  " + name + " holds " + live.query("SELECT * FROM " + Quotes.table(name)))
        .collect(joining());
  }

  private List<Column> columns() {
    return table.role() == Table.Role.HISTORY
        ? Stream.concat(table.columns().stream(), Stream.of(History.VALID_FROM, History.VALID_TO))
            .toList()
        : table.columns();
  }

  private List<List<String>> expectedRows() {
    return table.loads().get(table.loads().size() - 1).stream()
        .map(
            row ->
                columns().stream()
                    .map(
                        column ->
                            Optional.ofNullable(row.get(column))
                                .map(column.type()::cell)
                                .orElse(null))
                    .toList())
        .toList();
  }

  private List<List<String>> select(List<Column> columns, String from) {
    return live.query(
        columns.stream()
            .map(Column::sql)
            .collect(joining(", ", "SELECT ", " FROM " + Quotes.table(from))));
  }

  /** Inside a document of a JSON file, DuckDB may drop the zeros that end a number. */
  private List<List<String>> plainNumbers(List<List<String>> rows) {
    if (!(table.file() instanceof FileForm.Json)) {
      return rows;
    }
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(
                        cell ->
                            cell == null || !cell.matches("(?s)\\[?\\{.*")
                                ? cell
                                : cell.replaceAll("(\\.[0-9]+?)0+(?=[,\\]}])", "$1"))
                    .toList())
        .toList();
  }

  private int warnings() {
    return Stream.of("", "__staged")
        .flatMap(suffix -> outcome.warned(table.name() + suffix).values().stream())
        .reduce(0, Integer::sum);
  }

  private static List<List<String>> sortingRules(List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                Stream.concat(
                        row.stream().limit(row.size() - 1),
                        Stream.of(row.get(row.size() - 1).split(",")).sorted())
                    .toList())
        .toList();
  }

  private static <T> void compare(
      String what, List<T> expected, List<T> actual, List<String> found) {
    List<T> missing = new ArrayList<>(expected);
    List<T> surplus = new ArrayList<>(actual);
    actual.forEach(missing::remove);
    expected.forEach(surplus::remove);
    if (!missing.isEmpty() || !surplus.isEmpty()) {
      Gson json = new GsonBuilder().disableHtmlEscaping().create();
      found.add(
          what + " lack " + json.toJson(missing) + "\n  and have instead " + json.toJson(surplus));
    }
  }
}
