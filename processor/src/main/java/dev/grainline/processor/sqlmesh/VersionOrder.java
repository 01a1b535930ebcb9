package dev.grainline.processor.sqlmesh;

import static dev.grainline.processor.sqltree.Exprs.and;
import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.coalesce;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.isNotNull;
import static dev.grainline.processor.sqltree.Exprs.isNull;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.or;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.template;
import static dev.grainline.processor.sqltree.Exprs.when;
import static dev.grainline.processor.sqltree.InfixOperator.AT_MOST;
import static dev.grainline.processor.sqltree.InfixOperator.DIFFERS;
import static dev.grainline.processor.sqltree.InfixOperator.EQUALS;
import static dev.grainline.processor.sqltree.InfixOperator.LESS;
import static dev.grainline.processor.sqltree.InfixOperator.SAME_AS;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps the versions of a key in a row. SQLMesh dates a change by its stamp or by the run, even if
 * that is before the start of the version that it closes.
 */
record VersionOrder(SqlDialect dialect, Expr table, List<Expr> keys) {
  private static final String HISTORY = Companion.HELPER_PREFIX + "history";
  private static final String ORDERED = Companion.HELPER_PREFIX + "ordered";
  private static final String REACHED = Companion.HELPER_PREFIX + "reached";
  private static final String START = Companion.HELPER_PREFIX + "start";
  private static final String END = Companion.HELPER_PREFIX + "end";
  private static final Expr FROM = name(Relation.VALID_FROM.name());
  private static final Expr TO = name(Relation.VALID_TO.name());

  /**
   * The statement of the macro {@code gl_order_versions}, as a format. It writes only the rows that
   * must move, and a millisecond is the least that every engine can add.
   */
  static String repair(SqlDialect dialect) {
    return ProjectMacros.format(
        new VersionOrder(
                dialect, ProjectMacros.parameter("table"), List.of(ProjectMacros.parameter("key")))
            .repair());
  }

  private String repair() {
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
    return statement.formatted(
        Quoting.identifier(HISTORY),
        Quoting.identifier(ORDERED),
        dialect.printer().print(new Expr.Subquery("", misplaced()), ""),
        flat(infix(FROM, EQUALS, name(ORDERED, START)))
            + ", "
            + flat(infix(TO, EQUALS, name(ORDERED, END))),
        dialect.printer().print(sameVersion(), "  "),
        flat(table));
  }

  /** The versions that end before they start, or start before the previous one ends. */
  Select faults() {
    Expr previous = over(call("LAG", TO), List.of());
    return step(step(table, new Select.Item(previous, REACHED)))
        .where(List.of(or(List.of(infix(TO, AT_MOST, FROM), infix(FROM, LESS, name(REACHED))))));
  }

  /** Each version that must move, with its new start and end. */
  private Select misplaced() {
    Expr earlier =
        new Expr.Window(
            call("MAX", call("GREATEST", FROM, TO)),
            keys(),
            List.of(
                isNull(TO),
                FROM,
                template("{} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING", TO)));
    Select reached =
        step(table, new Select.Item(call("GREATEST", FROM, coalesce(earlier, FROM)), REACHED));

    // Several versions can be squeezed out at one moment; they line up behind it.
    Expr end = call("GREATEST", name(REACHED), TO);
    Expr squeezed =
        over(call("COUNT", when(infix(TO, AT_MOST, name(REACHED)), raw(1))), List.of(end));
    Select ended =
        step(reached, new Select.Item(when(isNotNull(TO), dialect.later(end, squeezed)), END));

    Expr start = call("GREATEST", FROM, coalesce(over(call("LAG", name(END)), List.of()), FROM));
    Select.Item kept = new Select.Item(name(END), END);
    Select placed = step(ended, new Select.Item(start, START), kept);
    return step(placed, new Select.Item(name(START), START), kept)
        .where(
            List.of(or(List.of(infix(name(START), DIFFERS, FROM), infix(name(END), DIFFERS, TO)))));
  }

  private Expr sameVersion() {
    String from = Relation.VALID_FROM.name();
    String to = Relation.VALID_TO.name();
    return and(
        List.of(
            ProjectMacros.parameter("same_key"),
            infix(name(HISTORY, from), EQUALS, name(ORDERED, from)),
            infix(name(HISTORY, to), SAME_AS, name(ORDERED, to))));
  }

  /** Over a key's versions, the current one last. */
  private Expr over(Expr function, List<Expr> within) {
    return new Expr.Window(
        function,
        Stream.concat(keys().stream(), within.stream()).toList(),
        List.of(isNull(TO), FROM, TO));
  }

  private Select step(Select input, Select.Item... more) {
    return step(new Expr.Subquery("", input), more);
  }

  private Select step(Expr input, Select.Item... more) {
    Stream<Select.Item> version =
        Stream.concat(keys().stream(), Stream.of(FROM, TO))
            .map(column -> new Select.Item(column, ""));
    return Select.of(
        Stream.concat(version, Stream.of(more)).toList(),
        new Select.Aliased(input, Companion.HELPER_PREFIX + "versions"));
  }

  private String flat(Expr expr) {
    return dialect.printer().print(expr, "");
  }
}
