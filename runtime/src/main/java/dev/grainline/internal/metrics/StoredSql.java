package dev.grainline.internal.metrics;

import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.sqltree.Standalone;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps a fact's expressions as text, in which a table is its place in a list, between two NULs. No
 * other SQL holds one.
 */
record StoredSql(SqlDialect dialect, List<TableName> tables) implements Standalone {
  private static final String MARK = "\u0000";

  @Override
  public Expr table(TableName name) {
    return raw(MARK + tables.indexOf(name) + MARK);
  }

  String write(Expr sql) {
    SqlPrinter printer = new SqlPrinter(dialect::type, hole -> hole.in(this));
    // In a FROM clause, text gets its brackets anew.
    return sql instanceof Expr.Subquery query && query.keyword().isEmpty()
        ? printer.print(query.query())
        : printer.print(sql, "");
  }

  Expr read(String text) {
    String[] pieces = text.split(MARK, -1);
    if (text.matches("\"\\w+\"\\.\"\\w+\"")) {
      return name(text.replace("\"", "").split("\\.", -1));
    }
    return new Expr.User(
        IntStream.range(0, pieces.length)
            .mapToObj(
                at ->
                    at % 2 == 0
                        ? raw(pieces[at])
                        : Exprs.table(tables.get(Integer.parseInt(pieces[at]))))
            .toList());
  }
}
