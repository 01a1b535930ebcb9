package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.table;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.AT_LEAST;
import static dev.grainline.internal.sqltree.InfixOperator.AT_MOST;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;
import static dev.grainline.internal.sqltree.InfixOperator.LESS;
import static dev.grainline.internal.sqltree.InfixOperator.SAME_AS;
import static java.util.Objects.requireNonNull;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * History from dated snapshots. A key takes in the snapshots that are later than its last start or
 * end, so loading one twice changes nothing, and neither does the way in which runs divide them.
 */
public record Observations(SqlDialect dialect, Model model, Kind.History kind)
    implements HistorySql {
  private static final String SNAPSHOTS = Identifiers.HELPER_PREFIX + "snapshots";

  /** When a row was seen. */
  private static final String AT = Identifiers.HELPER_PREFIX + "at";

  /** The time of the snapshot before. */
  private static final String BEFORE = Identifiers.HELPER_PREFIX + "before";

  /** The next snapshot, at which the key is deleted unless it is seen again. */
  private static final String EXPIRES = Identifiers.HELPER_PREFIX + "expires";

  private static final String OPENS = Identifiers.HELPER_PREFIX + "opens";
  private static final String STOPS = Identifiers.HELPER_PREFIX + "stops";
  private static final String VERSION = Identifiers.HELPER_PREFIX + "version";

  /** The history of a first load. */
  Select first(Select load) {
    return versions(sightings(load));
  }

  /** The current versions, of which some now end, and the new ones. */
  public Select changes(Select load) {
    Select ends = Select.columns(grain(), table(model.name()), OTHER);
    Expr last = call("GREATEST", time(OTHER), coalesce(name(OTHER, to()), name(OTHER, from())));
    Select.Aliased since =
        ends.selecting(with(ends.items(), new Select.Item(call("MAX", last), AT)))
            .groupedBy(values(ends.items()), null)
            .as(OTHER);
    Select fresh = sightings(load);
    fresh =
        fresh
            .joining(with(fresh.joins(), new Select.Join(since, sameKey(NEW, OTHER))))
            .where(
                List.of(
                    or(
                        List.of(
                            isNull(name(OTHER, AT)), infix(time(NEW), GREATER, name(OTHER, AT))))));
    return versions(fresh.unionAll(List.of(current(load))));
  }

  Select whole(Select load) {
    Select closed =
        Select.columns(
                model.relation().readableColumns().stream().map(Column::name).toList(),
                table(model.name()),
                OLD)
            .where(List.of(isNotNull(name(OLD, to()))));
    return closed.unionAll(List.of(changes(load)));
  }

  /** The rows of the gate that the history does not show, as they came after later ones. */
  Select contradictions() {
    List<Expr> shown = new ArrayList<>(sameKey(NEW, OLD));
    shown.add(infix(time(NEW), AT_LEAST, name(OLD, from())));
    shown.add(or(List.of(isNull(name(OLD, to())), infix(time(NEW), LESS, name(OLD, to())))));
    // A column that the record has gained is NULL in older versions.
    kind.tracked()
        .forEach(
            column ->
                shown.add(
                    or(
                        List.of(
                            isNull(name(OLD, column)),
                            infix(name(OLD, column), EQUALS, name(NEW, column))))));
    return Select.columns(columns(), table(Companion.STAGED.of(model.home())), NEW)
        .joining(List.of(new Select.Join(new Select.Aliased(new Hole.ThisTable(), OLD), shown)))
        .where(List.of(isNull(name(OLD, from()))));
  }

  private Select sightings(Select load) {
    return events(
        NEW,
        new Expr.Subquery("", load),
        time(NEW),
        load,
        List.of(infix(name(SNAPSHOTS, BEFORE), EQUALS, time(NEW))));
  }

  private Select current(Select load) {
    Expr seen = call("GREATEST", time(OLD), name(OLD, from()));
    List<Expr> next =
        List.of(
            infix(name(SNAPSHOTS, AT), GREATER, seen),
            infix(coalesce(name(SNAPSHOTS, BEFORE), seen), AT_MOST, seen));
    return events(OLD, table(model.name()), name(OLD, from()), load, next)
        .where(List.of(isNull(name(OLD, to()))));
  }

  /** The rows of a table with their times. {@code next} finds the snapshot that follows a row. */
  private Select events(String alias, Expr table, Expr at, Select load, List<Expr> next) {
    Select rows = Select.columns(columns(), table, alias);
    Expr expires = cast(raw("NULL"), TIME);
    if (kind.closeDeleted()) {
      List<Select.Join> joins = new ArrayList<>(List.of(new Select.Join(snapshots(load), next)));
      expires = name(SNAPSHOTS, AT);
      // A key that is in quarantine has not left.
      if (model.quarantines()) {
        String held = Identifiers.HELPER_PREFIX + "held";
        Select keys =
            Select.columns(
                grain().stream().map(Rejected::keyColumn).toList(),
                table(Companion.REJECTED.of(model.home())),
                held);
        joins.add(
            new Select.Join(
                keys.groupedBy(values(keys.items()), null).as(held),
                sameKey(alias, held, Rejected::keyColumn)));
        expires = when(isNull(name(held, keys.items().get(0).name())), expires);
      }
      rows = rows.joining(joins);
    }
    return rows.selecting(
        with(with(rows.items(), new Select.Item(at, AT)), new Select.Item(expires, EXPIRES)));
  }

  private Select.Aliased snapshots(Select load) {
    Expr time = time(SNAPSHOTS);
    Select times =
        Select.of(List.of(new Select.Item(time, AT)), load.as(SNAPSHOTS))
            .groupedBy(List.of(time), null);
    Expr before = new Expr.Window(call("LAG", name(AT)), List.of(), List.of(name(AT)));
    return Select.of(
            List.of(new Select.Item(name(AT), AT), new Select.Item(before, BEFORE)),
            times.as(SNAPSHOTS))
        .as(SNAPSHOTS);
  }

  /** Each run of a key's rows that are alike, with no snapshot missed, becomes one version. */
  private Select versions(Select events) {
    List<Expr> keys = grain().stream().map(Exprs::name).toList();
    UnaryOperator<Expr> inTime = function -> new Expr.Window(function, keys, List.of(name(AT)));
    List<Expr> breaks =
        new ArrayList<>(
            List.of(
                isNull(inTime.apply(call("LAG", name(AT)))),
                infix(inTime.apply(call("LAG", name(EXPIRES))), LESS, name(AT))));
    kind.tracked()
        .forEach(
            column ->
                breaks.add(
                    not(infix(name(column), SAME_AS, inTime.apply(call("LAG", name(column)))))));
    Select.Item opens = new Select.Item(name(OPENS), OPENS);
    Select marked =
        step(
            events,
            new Select.Item(when(or(breaks), raw(1), raw(0)), OPENS),
            new Select.Item(coalesce(name(EXPIRES), inTime.apply(call("LEAD", name(AT)))), STOPS));
    Select numbered =
        step(
            marked,
            opens,
            new Select.Item(name(STOPS), STOPS),
            new Select.Item(inTime.apply(call("SUM", name(OPENS))), VERSION));
    Expr end =
        new Expr.Window(
            call("FIRST_VALUE", name(STOPS)),
            with(keys, name(VERSION)),
            List.of(template("{} DESC", name(AT))));
    Select ended =
        Select.columns(
            columns(),
            new Expr.Subquery("", step(numbered, opens, new Select.Item(end, STOPS))),
            NEW);
    return ended
        .selecting(
            with(
                with(ended.items(), new Select.Item(cast(name(AT), TIME), from())),
                new Select.Item(cast(name(STOPS), TIME), to())))
        .where(List.of(infix(name(OPENS), EQUALS, raw(1))));
  }

  private Select step(Select input, Select.Item... more) {
    Select carried = Select.columns(with(columns(), AT), new Expr.Subquery("", input), NEW);
    return carried.selecting(Stream.concat(carried.items().stream(), Stream.of(more)).toList());
  }

  private Expr time(String alias) {
    return cast(name(alias, requireNonNull(kind.observedAt())), TIME);
  }

  private static List<Expr> values(List<Select.Item> items) {
    return items.stream().map(Select.Item::value).toList();
  }

  private static <T> List<T> with(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
