package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.Companion;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import dev.grainline.processor.sqltree.SqlPrinter;
import java.util.List;
import java.util.stream.IntStream;

/** Has each file cast its own types, where a union by name would first find one for all files. */
record ParquetRows(Expr path, List<FileColumn> columns) implements FileRows {
  /** What a file gives for a column that it lacks; it is JSON too. */
  private static final String ABSENT = "\"" + Companion.HELPER_PREFIX + "absent\"";

  @Override
  public Select.Aliased table() {
    String schema =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    "  %s: {'name': 'column%d', 'type': '%s', 'default_value': '%s'}"
                        .formatted(
                            Quoting.literal(columns.get(i).name()),
                            i,
                            columns.get(i).form() == FileColumn.Form.JSON ? "JSON" : "TEXT",
                            ABSENT))
            .collect(joining(",\n"));
    String sql =
        "SELECT * FROM READ_PARQUET(%s, filename = 'file', hive_partitioning = FALSE, schema = MAP {\n%s\n})"
            .formatted(SqlPrinter.print(path, ""), schema);
    return new Select.Aliased(new Expr.User(sql.lines().toList()), ALIAS);
  }

  @Override
  public Expr value(int column) {
    return when(has(column), name(ALIAS, "column" + column));
  }

  @Override
  public Expr has(int column) {
    return infix(cast(name(ALIAS, "column" + column), "TEXT"), "IS DISTINCT FROM", text(ABSENT));
  }
}
