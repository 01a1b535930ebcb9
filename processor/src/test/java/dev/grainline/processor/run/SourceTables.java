package dev.grainline.processor.run;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Creates and fills the tables that a test's sources stand for. */
final class SourceTables {
  private final Set<String> created = new HashSet<>();
  private final Consumer<String> database;

  SourceTables(Consumer<String> database) {
    this.database = database;
  }

  void load(String table, List<String> header, List<List<String>> rows) {
    List<String[]> columns = header.stream().map(SourceTables::nameAndType).toList();
    if (created.add(table)) {
      String schema = table.substring(0, table.indexOf('.'));
      if (created.add(schema)) {
        database.accept("CREATE SCHEMA IF NOT EXISTS " + schema);
      }
      database.accept(
          "CREATE TABLE "
              + table
              + columns.stream()
                  .map(column -> column[0] + " " + column[1])
                  .collect(joining(", ", " (", ")")));
    } else {
      database.accept("DELETE FROM " + table);
    }
    if (!rows.isEmpty()) {
      database.accept(
          "INSERT INTO "
              + table
              + " VALUES "
              + rows.stream()
                  .map(
                      row ->
                          IntStream.range(0, row.size())
                              .mapToObj(
                                  i ->
                                      "CAST("
                                          + literal(row.get(i))
                                          + " AS "
                                          + columns.get(i)[1]
                                          + ")")
                              .collect(joining(", ", "(", ")")))
                  .collect(joining(", ")));
    }
  }

  private static String[] nameAndType(String cell) {
    String[] parts = cell.split(" +", cell.startsWith("\"") ? 1 : 2);
    return new String[] {
      '"' + parts[0].replace("\"", "") + '"', parts.length == 1 ? "VARCHAR" : parts[1]
    };
  }

  private static String literal(@Nullable String cell) {
    if (cell == null) {
      return "NULL";
    }
    return cell.startsWith("=") ? cell.substring(1) : "'" + cell.replace("'", "''") + "'";
  }
}
