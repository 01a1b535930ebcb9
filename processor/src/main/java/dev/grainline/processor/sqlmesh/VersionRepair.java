package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.SAME_AS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.processor.lower.VersionOrder;
import java.util.List;

/**
 * The statement of the macro {@code gl_order_versions}, which writes only the rows that must move.
 */
final class VersionRepair {
  private static final String HISTORY = Identifiers.HELPER_PREFIX + "history";
  private static final String ORDERED = Identifiers.HELPER_PREFIX + "ordered";
  private static final Expr FROM = ProjectMacros.parameter("from");
  private static final Expr TO = ProjectMacros.parameter("to");

  private VersionRepair() {}

  /** As a format for Python. */
  static String format(SqlDialect dialect) {
    Expr table = ProjectMacros.parameter("table");
    VersionOrder order =
        new VersionOrder(
            dialect, table, List.of(ProjectMacros.parameter("key")), List.of(), FROM, TO);
    Expr sameVersion =
        and(
            List.of(
                ProjectMacros.parameter("same_key"),
                infix(of(HISTORY, FROM), EQUALS, of(ORDERED, FROM)),
                infix(of(HISTORY, TO), SAME_AS, of(ORDERED, TO))));
    SqlPrinter printer = dialect.printer();
    String statement =
        !dialect.updatesFromTables()
            ? """
            MERGE INTO %6$s AS %1$s
              USING %3$s AS %2$s
              ON %5$s
              WHEN MATCHED THEN UPDATE SET %4$s\
            """
            : """
            UPDATE %6$s AS %1$s SET
                %4$s
              FROM %3$s AS %2$s
              WHERE
                %5$s\
            """;
    return ProjectMacros.format(
        statement.formatted(
            Quoting.identifier(HISTORY),
            Quoting.identifier(ORDERED),
            printer.print(new Expr.Subquery("", order.misplaced()), ""),
            printer.oneLine(infix(FROM, EQUALS, name(ORDERED, VersionOrder.START)))
                + ", "
                + printer.oneLine(infix(TO, EQUALS, name(ORDERED, VersionOrder.END))),
            printer.print(sameVersion, "  "),
            printer.oneLine(table)));
  }

  private static Expr of(String table, Expr column) {
    return template("{}.{}", name(table), column);
  }
}
