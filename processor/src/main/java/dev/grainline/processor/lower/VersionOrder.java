package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.AT_MOST;
import static dev.grainline.internal.sqltree.InfixOperator.DIFFERS;
import static dev.grainline.internal.sqltree.InfixOperator.LESS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps the versions of a key in a row. A merge dates a change by its stamp or by the run, even if
 * that is before the start of the version that it closes.
 *
 * @param carried the other columns to pass on
 */
public record VersionOrder(
    SqlDialect dialect, Expr table, List<Expr> keys, List<Expr> carried, Expr from, Expr to) {
  private static final String REACHED = Identifiers.HELPER_PREFIX + "reached";
  public static final String START = Identifiers.HELPER_PREFIX + "start";
  public static final String END = Identifiers.HELPER_PREFIX + "end";

  /** For the table of a model. */
  public static VersionOrder of(
      SqlDialect dialect, Relation history, Expr table, List<String> carried) {
    return new VersionOrder(
        dialect,
        table,
        history.grain().stream().map(Exprs::name).toList(),
        carried.stream().map(Exprs::name).toList(),
        name(history.validFrom().name()),
        name(history.validTo().name()));
  }

  /** The versions that end before they start, or start before the previous one ends. */
  public Select faults() {
    Expr previous = over(call("LAG", to), List.of());
    return step(step(table, new Select.Item(previous, REACHED)))
        .where(List.of(or(List.of(infix(to, AT_MOST, from), infix(from, LESS, name(REACHED))))));
  }

  /** Each version that must move, with its new start and end. */
  public Select misplaced() {
    return step(placed(), new Select.Item(name(START), START), new Select.Item(name(END), END))
        .where(
            List.of(or(List.of(infix(name(START), DIFFERS, from), infix(name(END), DIFFERS, to)))));
  }

  /** All versions with the carried columns, each where it belongs. */
  Select ordered(Relation history) {
    List<Select.Item> items = new ArrayList<>();
    history
        .columns()
        .forEach(column -> items.add(new Select.Item(name(column.name()), column.name())));
    items.add(
        new Select.Item(cast(name(START), ColumnType.Scalar.INSTANT), history.validFrom().name()));
    items.add(
        new Select.Item(cast(name(END), ColumnType.Scalar.INSTANT), history.validTo().name()));
    return step(placed()).selecting(items);
  }

  /**
   * Starts each version no earlier than the one before it ends, and gives one that is left with no
   * time a millisecond, the least that every engine can add.
   */
  private Select placed() {
    Expr earlier =
        new Expr.Window(
            call("MAX", call("GREATEST", from, to)),
            keys(),
            List.of(
                isNull(to),
                from,
                template("{} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING", to)));
    Select reached =
        step(table, new Select.Item(call("GREATEST", from, coalesce(earlier, from)), REACHED));

    // Several versions can be squeezed out at one moment; they line up behind it.
    Expr end = call("GREATEST", name(REACHED), to);
    Expr squeezed =
        over(call("COUNT", when(infix(to, AT_MOST, name(REACHED)), raw(1))), List.of(end));
    Select ended =
        step(reached, new Select.Item(when(isNotNull(to), dialect.later(end, squeezed)), END));

    Expr start = call("GREATEST", from, coalesce(over(call("LAG", name(END)), List.of()), from));
    return step(ended, new Select.Item(start, START), new Select.Item(name(END), END));
  }

  /** Over a key's versions, the current one last. */
  private Expr over(Expr function, List<Expr> within) {
    return new Expr.Window(
        function,
        Stream.concat(keys().stream(), within.stream()).toList(),
        List.of(isNull(to), from, to));
  }

  private Select step(Select input, Select.Item... more) {
    return step(new Expr.Subquery("", input), more);
  }

  private Select step(Expr input, Select.Item... more) {
    Stream<Select.Item> version =
        Stream.of(keys, carried, List.of(from, to))
            .flatMap(List::stream)
            .map(column -> new Select.Item(column, ""));
    return Select.of(
        Stream.concat(version, Stream.of(more)).toList(),
        new Select.Aliased(input, Identifiers.HELPER_PREFIX + "versions"));
  }
}
