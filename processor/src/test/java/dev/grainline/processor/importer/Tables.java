package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What the tables and views of a warehouse hold, to hold another warehouse against.
 *
 * @param rows by the query that gave them
 */
record Tables(Map<String, List<List<String>>> rows) {
  /**
   * All but SQLMesh's own.
   *
   * @param skipped a pattern for {@code schema.table.column}
   */
  static Tables of(Function<String, List<List<String>>> database, String skipped) {
    Map<String, List<List<String>>> rows = new TreeMap<>();
    database
        .apply(
            "SELECT table_schema, table_name, column_name FROM information_schema.columns WHERE"
                + " table_schema !~ '(sqlmesh|pg_|information).*' ORDER BY ordinal_position")
        .stream()
        .filter(name -> !String.join(".", name).matches(skipped))
        .collect(
            groupingBy(
                name -> "\"%s\".\"%s\"".formatted(name.get(0), name.get(1)),
                mapping(name -> "CAST(\"" + name.get(2) + "\" AS TEXT)", joining(", "))))
        .forEach(
            (table, columns) -> {
              String query = "SELECT " + columns + " FROM " + table;
              rows.put(query, database.apply(query));
            });
    return new Tables(rows);
  }

  long filled() {
    return rows.values().stream().filter(table -> !table.isEmpty()).count();
  }

  void assertAllIn(Function<String, List<List<String>>> database) {
    rows.forEach(
        (query, expected) ->
            assertWithMessage(query)
                .that(sorted(database.apply(query)))
                .containsExactlyElementsIn(sorted(expected)));
  }

  /** Truth takes quadratic time over rows in another order. */
  private static List<List<String>> sorted(List<List<String>> rows) {
    return rows.stream()
        .map(row -> Map.entry(row.toString(), row))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
