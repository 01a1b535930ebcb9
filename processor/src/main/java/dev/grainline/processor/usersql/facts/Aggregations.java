package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Adding;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Fold;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Objection;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The values of aggregates and windows, and the doubts about them. */
final class Aggregations {
  private final Analysis analysis;
  private final Expressions expressions;

  Aggregations(Analysis analysis, Expressions expressions) {
    this.analysis = analysis;
    this.expressions = expressions;
  }

  /**
   * @param group what all the rows that it takes in have in common
   */
  Datum aggregate(Node call, Set<Integer> group) {
    Rows rows = expressions.rows();
    List<Datum> operands = expressions.of(call.operands());
    analysis.timeline.takeIn(operands);
    Datum value = value(call);
    Adding adding = new Adding(takenIn(call), group);
    AggregateFunctions.Outcome outcome = AggregateFunctions.outcome(call);
    Datum result =
        rows.own(
            Functions.family(call, expressions.of(call.list("children"))),
            "group",
            trace(call, outcome, operands, value));
    List<Objection> objections =
        adding.objections(AggregateFunctions.fold(call), judged(call, value, group));
    if (!objections.isEmpty()) {
      Doubt doubt =
          new Doubt(
              call.function().replace("_star", ""),
              objections,
              AggregateFunctions.isPlainSum(call),
              analysis.at(call));
      result = result.with(result.trace().noting(analysis.note(doubt)));
    }
    if (outcome == AggregateFunctions.Outcome.PICK && call.is("class", "FUNCTION")) {
      analysis.timeline.same(result.id(), value.id());
    }
    Amount own = result.amount();
    // A statistic of one value's copies is a copy again.
    Amount ofGroup = objections.isEmpty() ? own.alsoAt(value.amount().doubted().homes()) : own;
    Amount amount =
        switch (outcome) {
          case SUM ->
              call.flag("distinct")
                  ? new Amount(ofGroup.homes(), Additivity.MERGED, false)
                  : total(adding, value, judged(call, value, group));
          case COUNT ->
              adding.total(
                  value.with(
                      value
                          .amount()
                          .as(value.isConstant() ? Additivity.FLAG : Additivity.QUANTITY)));
          case DISTINCT_COUNT ->
              own.as(Additivity.TOTAL)
                  .alsoAt(List.of(adding.differentValues(value, Repetition.DISTINCT_COUNT)));
          case PICK -> picked(call, value, own, group);
          case TEST -> own.as(Additivity.FLAG);
          case COLLECTION ->
              call.flag("distinct")
                  ? own.alsoAt(List.of(adding.differentValues(value, Repetition.POSSIBLE_COPY)))
                  : listed(value, adding, objections.isEmpty());
          case AVERAGE ->
              ofGroup.as(
                  call.function().equals("median") ? Additivity.STATISTIC : Additivity.AVERAGE);
          case STATISTIC -> ofGroup.as(Additivity.STATISTIC);
          case UNKNOWN -> new Amount(ofGroup.homes(), Additivity.STATISTIC, false);
        };
    boolean measures =
        outcome != AggregateFunctions.Outcome.COUNT
            && outcome != AggregateFunctions.Outcome.DISTINCT_COUNT
            && outcome != AggregateFunctions.Outcome.TEST;
    return result
        .with(measures ? value.unit().over(adding.rows(), group) : Denomination.NONE)
        .with(amount)
        .with(outcome == AggregateFunctions.Outcome.PICK ? value.span() : Span.EXACT);
  }

  Datum window(Node call) {
    Rows rows = expressions.rows();
    List<Datum> operands = expressions.of(call.operands());
    Set<Integer> partition = Datum.ids(expressions.of(call.list("partitions")));
    Home whole = new Home(partition, "partition of its window", Repetition.COPY);
    if (call.is("type", "WINDOW_AGGREGATE")) {
      return overFrame(call, aggregate(call, partition), whole);
    }
    List<Datum> arguments = expressions.of(call.list("children"));
    Datum result =
        rows.own(Functions.family(call, arguments), "row", Trace.of(call.function(), operands));
    Set<Integer> place = Sets.union(partition, Set.of(result.id()));
    switch (call.text("type")) {
      case "WINDOW_ROW_NUMBER" -> rows.determine(place, rows.row());
      case "WINDOW_RANK", "WINDOW_RANK_DENSE" ->
          orders(call).forEach(key -> rows.determine(place, key.id(), false));
      case "WINDOW_PERCENT_RANK", "WINDOW_CUME_DIST" ->
          result = result.with(result.amount().as(Additivity.STATISTIC));
      default -> {
        if (!arguments.isEmpty() && !arguments.get(0).isConstant()) {
          // Each row gives its value to one neighbour. In all other windows, one gives it to many.
          boolean shifts =
              call.text("type").matches("WINDOW_(LAG|LEAD)") && !call.flag("ignore_nulls");
          Amount moved = arguments.get(0).amount().doubted().alsoAt(result.amount().homes());
          result =
              result
                  .with(shifts ? moved : moved.alsoAt(List.of(whole.doubted())))
                  .with(arguments.get(0).span());
        }
      }
    }
    return result;
  }

  static boolean spansPartition(Node window) {
    return window.is("start", "UNBOUNDED_PRECEDING")
        && (window.is("end", "UNBOUNDED_FOLLOWING")
            || (window.list("orders").isEmpty() && window.is("end", "CURRENT_ROW_RANGE")))
        && (window.text("exclude_clause").isEmpty() || window.is("exclude_clause", "NO_OTHER"));
  }

  private Datum overFrame(Node call, Datum result, Home whole) {
    Amount amount = result.amount();
    boolean ordered = !call.list("orders").isEmpty();
    if (spansPartition(call)) {
      expressions.rows().determine(whole.ids(), result.id(), false);
      return result.with(
          amount
              .withHomes(List.of(ordered ? whole.doubted() : whole))
              .alsoAt(
                  amount.homes().stream()
                      .filter(home -> !home.ids().contains(expressions.rows().row()))
                      .map(Home::doubted)
                      .toList()));
    }
    return result.with(
        switch (AggregateFunctions.outcome(call)) {
          case SUM, COUNT, DISTINCT_COUNT ->
              amount.alsoAt(
                  List.of(
                      new Home(
                          whole.ids(),
                          whole.livesAt(),
                          ordered ? Repetition.RUNNING_TOTAL : Repetition.POSSIBLE_COPY)));
          case PICK, COLLECTION -> amount.alsoAt(List.of(whole.doubted()));
          default -> amount;
        });
  }

  /** The part of the value that must not repeat. A divisor that a group shares is a mere factor. */
  private Datum judged(Node call, Datum value, Set<Integer> group) {
    List<Node> arguments = call.list("children");
    if (AggregateFunctions.isPlainSum(call)
        && arguments.size() == 1
        && arguments.get(0).function().equals("/")) {
      List<Datum> sides = expressions.of(arguments.get(0).operands());
      boolean shared =
          !sides.get(0).isConstant()
              && expressions.rows().determines(group, Set.of(sides.get(1).id()));
      return shared && !value.amount().additivity().addsUp() ? sides.get(0) : value;
    }
    return isRecord(call) ? value.withFamily(Family.TEXT) : value;
  }

  /** A list of what overlaps is right, though its sum would not be. */
  private static Amount listed(Datum value, Adding adding, boolean quiet) {
    Amount list = value.amount().doubted().withHomes(adding.total(value).homes());
    boolean overlaps =
        quiet
            && value.family().mayBeNumber()
            && list.additivity().addsUp()
            && !adding.objections(Fold.SUM, value).isEmpty();
    return overlaps ? new Amount(list.homes(), Additivity.STATISTIC, false) : list;
  }

  private static Amount total(Adding adding, Datum value, Datum judged) {
    Amount total = adding.total(judged);
    return value.id() == judged.id()
        ? total
        : new Amount(total.homes(), value.amount().additivity(), false);
  }

  /** Whether it takes in several values as one, which like a label is no number. */
  private static boolean isRecord(Node call) {
    return call.list("children").stream()
        .anyMatch(
            argument ->
                argument
                    .function()
                    .matches(
                        "row|struct_pack|jsonb?_(build_)?object|to_jsonb?|concat|\\|\\||format|printf"));
  }

  private List<Datum> orders(Node window) {
    return expressions.of(
        window.list("orders").stream().map(order -> order.get("expression")).toList());
  }

  /** What the aggregate takes from each row. */
  private Datum value(Node call) {
    List<Datum> arguments = expressions.of(call.list("children"));
    if (AggregateFunctions.outcome(call) == AggregateFunctions.Outcome.PICK) {
      return arguments.get(0);
    }
    List<Datum> varying =
        arguments.stream()
            .filter(argument -> !argument.isConstant() && !AggregateFunctions.countsMatches(call))
            .toList();
    if (varying.isEmpty() && AggregateFunctions.fold(call) != Fold.TALLY) {
      // WITHIN GROUP names the value in its order.
      varying = call.child("order_bys").map(this::orders).orElse(List.of());
    }
    return varying.size() == 1
        ? varying.get(0)
        : expressions
            .rows()
            .derive(Family.OTHER, varying)
            .with(Amount.joint(Datum.amounts(varying)));
  }

  /** The rows that the aggregate does not pass over. */
  private Rows takenIn(Node call) {
    List<Node> conditions = new ArrayList<>();
    Stream.of("filter", "filter_expr").forEach(key -> call.child(key).ifPresent(conditions::add));
    for (Node argument : call.list("children")) {
      List<Node> checks = argument.list("case_checks");
      if (AggregateFunctions.countsMatches(call)) {
        conditions.add(argument);
      } else if (checks.size() == 1
          && addsNothing(expressions.of(argument.get("else_expr")), call)) {
        conditions.add(checks.get(0).get("when_expr"));
      }
    }
    return conditions.isEmpty() ? expressions.rows() : Conditions.passing(conditions, expressions);
  }

  private static boolean addsNothing(Datum otherwise, Node call) {
    return otherwise.family() == Family.NULL
        || (AggregateFunctions.outcome(call) == AggregateFunctions.Outcome.SUM
            && otherwise.outline().constant().equals(Optional.of(Marks.of("0"))));
  }

  private Amount picked(Node call, Datum value, Amount own, Set<Integer> group) {
    if (value.isConstant()) {
      return own.as(Additivity.FLAG);
    }
    Amount amount = value.amount();
    boolean plain = call.list("children").size() == 1;
    boolean onlyChoice = plain && expressions.rows().determines(group, amount.identity());
    if (onlyChoice && !amount.identity().isEmpty()) {
      return amount;
    }
    return new Amount(
            amount.doubted().homes(),
            amount.additivity(),
            plain ? amount.certain() : amount.additivity().addsUp())
        .alsoAt(own.homes());
  }

  /**
   * A sum of sums is written as that of their terms, so that levels can be told to hold the same.
   */
  private Trace trace(
      Node call, AggregateFunctions.Outcome outcome, List<Datum> operands, Datum value) {
    Trace trace = Trace.of(call.function(), operands);
    if (outcome == AggregateFunctions.Outcome.SUM && operands.size() == 1 && !value.isConstant()) {
      return trace.withFormula(value.trace().formula());
    }
    return trace.lineage().isEmpty() || outcome == AggregateFunctions.Outcome.COUNT
        ? trace.withFormula(
            trace.formula() + new TreeSet<>(Trace.of("", expressions.columns()).tables()))
        : trace;
  }
}
