package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.table;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;
import static dev.grainline.internal.sqltree.InfixOperator.SAME_AS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.Moment;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The whole of a history once a load has gone into it, for a target that has no merge of its own.
 */
public record HistoryMerge(SqlDialect dialect, Model model, Kind.History kind)
    implements HistorySql {
  private static final Expr NOW =
      new Hole.RunTime(new Moment(Moment.Edge.RUN, Moment.Notation.TIMESTAMP));
  private static final Expr EPOCH = cast(text("1970-01-01 00:00:00"), TIME);

  /** The history of a first load. */
  public Select first(Select load) {
    if (kind.observedAt() != null) {
      return new Observations(dialect, model, kind).first(load);
    }
    return versions(NEW, EPOCH, cast(raw("NULL"), TIME), load.as(NEW));
  }

  /** The load has passed the audits of its grain. */
  public Select of(Select load, boolean isFirst) {
    if (kind.observedAt() != null) {
      return new Observations(dialect, model, kind).whole(load);
    }
    Select.Aliased loaded = load.as(NEW);
    Select merged = kept(loaded).unionAll(List.of(opened(loaded, isFirst)));
    List<String> values = columns().stream().filter(column -> !grain().contains(column)).toList();
    return VersionOrder.of(dialect, model.relation(), new Expr.Subquery("", merged), values)
        .ordered(model.relation());
  }

  /** The versions that there are, of which some now end. */
  private Select kept(Select.Aliased loaded) {
    List<Expr.When> ends =
        new ArrayList<>(List.of(new Expr.When(isNotNull(name(OLD, to())), name(OLD, to()))));
    ends.add(new Expr.When(and(List.of(has(NEW), changed())), changeTime()));
    if (kind.closeDeleted()) {
      ends.add(new Expr.When(deleted(), NOW));
    }
    return versions(
            OLD,
            name(OLD, from()),
            new Expr.Case(ends, null),
            new Select.Aliased(table(model.name()), OLD))
        .joining(List.of(new Select.Join(loaded, sameKey(OLD, NEW))));
  }

  /** A version for each key that has changed, is new or has returned. */
  private Select opened(Select.Aliased loaded, boolean isFirst) {
    List<Expr> current = new ArrayList<>(sameKey(NEW, OLD));
    current.add(isNull(name(OLD, to())));
    List<Select.Join> joins =
        new ArrayList<>(
            List.of(new Select.Join(new Select.Aliased(table(model.name()), OLD), current)));
    Expr arrival = isFirst ? EPOCH : NOW;
    if (kind.updatedAt() != null) {
      joins.add(new Select.Join(lastEnds(), sameKey(NEW, OTHER)));
      Expr left = name(OTHER, to());
      arrival =
          when(isNull(left), EPOCH, when(infix(left, GREATER, changeTime()), left, changeTime()));
    }
    return versions(NEW, when(has(OLD), changeTime(), arrival), cast(raw("NULL"), TIME), loaded)
        .joining(joins)
        .where(List.of(or(List.of(not(has(OLD)), changed()))));
  }

  private Select.Aliased lastEnds() {
    Select keys = Select.columns(grain(), table(model.name()), OTHER);
    Select ends =
        keys.selecting(
                Stream.concat(
                        keys.items().stream(),
                        Stream.of(new Select.Item(call("MAX", name(OTHER, to())), to())))
                    .toList())
            .groupedBy(keys.items().stream().map(Select.Item::value).toList(), null);
    return ends.as(OTHER);
  }

  /** A key that is in quarantine has not left. */
  private Expr deleted() {
    if (!model.quarantines()) {
      return not(has(NEW));
    }
    Select rejected =
        Select.of(
                List.of(new Select.Item(raw(1), "found")),
                new Select.Aliased(table(Companion.REJECTED.of(model.home())), OTHER))
            .where(sameKey(OLD, OTHER, Rejected::keyColumn));
    return and(List.of(not(has(NEW)), new Expr.Subquery("NOT EXISTS", rejected)));
  }

  private Expr changed() {
    String stamp = kind.updatedAt();
    if (stamp != null) {
      return infix(name(NEW, stamp), GREATER, name(OLD, stamp));
    }
    return or(
        kind.tracked().stream()
            .map(column -> not(infix(name(NEW, column), SAME_AS, name(OLD, column))))
            .toList());
  }

  private Expr changeTime() {
    String stamp = kind.updatedAt();
    return stamp == null
        ? NOW
        : new Conversion(dialect, null, false)
            .keep(name(NEW, stamp), model.relation().column(stamp).type(), TIME);
  }

  private Select versions(String alias, Expr from, Expr to, Select.Aliased table) {
    List<Select.Item> items = new ArrayList<>();
    columns().forEach(column -> items.add(new Select.Item(name(alias, column), column)));
    items.addAll(List.of(new Select.Item(from, from()), new Select.Item(to, to())));
    return Select.of(items, table);
  }

  private Expr has(String alias) {
    return isNotNull(name(alias, grain().get(0)));
  }
}
