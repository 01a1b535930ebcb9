package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.grain.Versioning;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.intervals.Spans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Learns from conditions that all of some rows meet. */
public record Conditions(Expressions expressions, Rows rows) {
  /** For a condition that filters the rows of the scope. */
  public static void apply(Node condition, Expressions expressions) {
    expressions.use(expressions.of(condition));
    for (Node part : conjuncts(condition)) {
      expressions.analysis().filters.add(expressions.of(part).trace().formula());
      expressions.analysis().timeline.filter(part, expressions);
    }
    new Conditions(expressions, expressions.rows()).assume(List.of(condition));
  }

  /** A copy of the scope's rows, of which the conditions are known to hold. */
  public static Rows passing(List<Node> conditions, Expressions expressions) {
    return new Conditions(expressions, expressions.rows().copy()).assume(conditions);
  }

  /** The conditions' values must have been worked out before the rows were copied. */
  Rows assume(List<Node> conditions) {
    List<Node> parts =
        conditions.stream().flatMap(condition -> implied(condition).stream()).toList();
    for (Node part : parts) {
      Datum test = expressions.of(part);
      rows.strata().dropLevels(test, Set.of(Marks.FALSE, Marks.NULL));
      test.outline().pinnedBy(Marks.TRUE).forEach(id -> rows.determine(Set.of(), id, false));
      if (part.is("type", "COMPARE_EQUAL") || part.is("type", "COMPARE_NOT_DISTINCT_FROM")) {
        equate(rows, expressions.of(part.get("left")), expressions.of(part.get("right")));
      } else if (part.is("type", "OPERATOR_IS_NULL")) {
        rows.determine(Set.of(), expressions.of(part.operands().get(0)).id());
      } else if (part.is("type", "OPERATOR_IS_NOT_NULL")) {
        rows.strata().neverNull(expressions.of(part.operands().get(0)));
      }
    }
    List<Order> orders = parts.stream().flatMap(part -> Order.in(part).stream()).toList();
    orders.forEach(order -> pickSlot(order, orders));
    rows.strata().histories().forEach(history -> pickVersion(history, orders, parts));
    return rows;
  }

  static void equate(Rows rows, Datum left, Datum right) {
    follow(rows, left, right);
    follow(rows, right, left);
  }

  private static List<Node> conjuncts(Node condition) {
    return condition.is("type", "CONJUNCTION_AND")
        ? condition.operands().stream().flatMap(operand -> conjuncts(operand).stream()).toList()
        : List.of(condition);
  }

  /** The parts of a condition, and those that all the options of an OR in it share. */
  private List<Node> implied(Node condition) {
    List<Node> parts = new ArrayList<>(conjuncts(condition));
    for (Node choice : conjuncts(condition)) {
      if (choice.is("type", "CONJUNCTION_OR")) {
        List<List<Node>> options = choice.operands().stream().map(Conditions::conjuncts).toList();
        List<Set<Integer>> tests =
            options.stream().map(option -> Datum.ids(expressions.of(option))).toList();
        options.get(0).stream()
            .filter(
                part ->
                    tests.stream().allMatch(option -> option.contains(expressions.of(part).id())))
            .forEach(parts::add);
      }
    }
    return parts;
  }

  /** {@code t >= day AND t < day + 1} leaves one day for each time. */
  private void pickSlot(Order before, List<Order> orders) {
    Optional<Long> length = Spans.shift(before.greater()).filter(minutes -> before.strict());
    if (length.isEmpty()) {
      return;
    }
    Datum time = expressions.of(before.lesser());
    Datum start = expressions.of(before.greater().operands().get(0));
    TimeStep step =
        start.family() == Family.DATE
            ? start.span().step().orLonger(TimeStep.DAY)
            : start.span().step();
    if (length.get() <= step.longest()
        && orders.stream()
            .anyMatch(
                after ->
                    expressions.of(after.lesser()).id() == start.id()
                        && expressions.of(after.greater()).id() == time.id())) {
      rows.determine(Set.of(time.id()), start.id(), false);
    }
  }

  private static void follow(Rows rows, Datum from, Datum to) {
    rows.strata().equate(to, from);
    if (!to.family().isParsedToMatch(from.family())) {
      rows.determine(Set.of(from.id()), to.id(), from.family().comparesExactlyWith(to.family()));
    } else if (!to.isConstant()) {
      // Both '7' and '007' equal 7.
      rows.blur();
    }
  }

  /** {@code t >= valid_from AND t < valid_to} leaves one version per key and time. */
  private void pickVersion(Versioning history, List<Order> orders, List<Node> parts) {
    for (Order order : orders) {
      Datum lesser = expressions.of(order.lesser());
      Datum greater = expressions.of(order.greater());
      if (history.starts().contains(greater.id()) && lesser.isConstant()) {
        rows.strata().countChanges();
      }
      if (!history.starts().contains(lesser.id())) {
        continue;
      }
      Set<Integer> by = Sets.union(history.key(), Set.of(greater.id()));
      // A cut or converted time keeps the order of versions, though not in a way to prove keys by.
      boolean exact = lesser.family() == Family.TIMESTAMP && lesser.span().equals(Span.EXACT);

      if (parts.stream().anyMatch(part -> endsAfter(part, order, history))) {
        history.version().forEach(id -> rows.determine(by, id, exact));
      }
    }
  }

  /** Of the two bounds only one may be closed, or the instant of a change has two versions. */
  private boolean endsAfter(Node part, Order started, Versioning history) {
    if (part.is("type", "CONJUNCTION_OR")) {
      return part.operands().stream().allMatch(option -> endsAfter(option, started, history));
    }
    if (part.is("type", "OPERATOR_IS_NULL")) {
      return history.ends().contains(expressions.of(part.operands().get(0)).id());
    }
    return Order.in(part).stream()
        .anyMatch(
            order ->
                (order.strict() || started.strict())
                    && expressions.of(order.lesser()).id() == expressions.of(started.greater()).id()
                    && history.ends().contains(expressions.of(order.greater()).id())
                    && expressions
                        .of(order.greater())
                        .span()
                        .equals(expressions.of(started.lesser()).span()));
  }
}
