package dev.grainline.processor.metrics;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.sqltree.Standalone;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.runner.Sandbox;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a random project in a database, each made by one statement. */
record LawTables(Sandbox sandbox, LawData data, List<Model> models) implements Standalone {

  /** History is given like a source, and a mart is built by the query that a target would get. */
  void create() throws SQLException {
    for (String schema : tables().map(model -> model.name().schema()).distinct().toList()) {
      sandbox.execute("CREATE SCHEMA IF NOT EXISTS " + schema);
    }
    for (Model model : tables().sorted(Comparator.comparing(LawTables::isMart)).toList()) {
      sandbox.execute(
          "CREATE TABLE "
              + model.name()
              + " AS "
              + (isMart(model) ? query(model) : values(model.relation())));
    }
  }

  void drop() throws SQLException {
    for (Model model : tables().toList()) {
      sandbox.execute("DROP TABLE " + model.name());
    }
  }

  @Override
  public Expr table(TableName name) {
    return new Expr.Name(name.parts());
  }

  private Stream<Model> tables() {
    return models.stream()
        .filter(model -> isMart(model) || data.tables.containsKey(model.relation().simpleName()));
  }

  private static boolean isMart(Model model) {
    return model.relation().simpleName().startsWith("Stored");
  }

  private String query(Model mart) {
    return new SqlPrinter(sandbox.dialect()::type, hole -> hole.in(this))
        .print(Build.of(sandbox.dialect(), mart, rule -> false).steps().get(0).query());
  }

  private String values(Relation table) {
    List<Column> columns = table.readableColumns();
    return columns.stream()
            .map(
                column ->
                    "CAST(c"
                        + columns.indexOf(column)
                        + " AS "
                        + sandbox.dialect().type(column.type())
                        + ") AS "
                        + Quoting.identifier(column.name()))
            .collect(joining(", ", "SELECT ", " FROM "))
        + data.tables.get(table.simpleName()).stream()
            .map(
                row ->
                    columns.stream()
                        .map(column -> literal(row.get(column.name())))
                        .collect(joining(", ")))
            .collect(joining("), (", "(VALUES (", "))"))
        + IntStream.range(0, columns.size())
            .mapToObj(at -> "c" + at)
            .collect(joining(", ", " AS given (", ")"));
  }

  private static String literal(@Nullable Object value) {
    DateTimeFormatter stamp =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
    return value == null
        ? "CAST(NULL AS VARCHAR)"
        : Quoting.literal(
            value instanceof Instant time
                ? stamp.format(time.atOffset(ZoneOffset.UTC))
                : value instanceof OffsetDateTime time
                    ? stamp.format(time) + "+00:00"
                    : value instanceof LocalDateTime time ? stamp.format(time) : value.toString());
  }
}
