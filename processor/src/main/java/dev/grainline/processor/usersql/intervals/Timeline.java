package dev.grainline.processor.usersql.intervals;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.SqlContext;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.facts.Expressions;
import dev.grainline.processor.usersql.facts.Order;
import dev.grainline.processor.usersql.facts.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Follows the range being loaded through the query of a time-incremental model. The query is right
 * if each row comes out the same from any range that holds its time.
 */
public final class Timeline {
  private final Analysis analysis;
  private final SqlContext.@Nullable Intervals intervals;
  private final Clocks clocks;
  private final Map<Integer, Bound> bounds = new HashMap<>();
  private final List<Cut> cuts = new ArrayList<>();

  /**
   * For each query that the walk is in, where its cuts start and which times it keeps behind
   * another.
   */
  private final Deque<Nesting> frames = new ArrayDeque<>();

  private final List<Finding> hazards = new ArrayList<>();
  public final Gatherings gatherings;

  private record Nesting(int firstCut, List<Datum> behind) {}

  public Timeline(Analysis analysis, SqlContext.@Nullable Intervals intervals) {
    this.analysis = analysis;
    this.intervals = intervals;
    this.clocks = new Clocks(intervals == null ? TimeStep.DAY : intervals.unit());
    this.gatherings = new Gatherings(analysis, this, clocks);
  }

  public void enter() {
    frames.push(new Nesting(cuts.size(), new ArrayList<>()));
  }

  public void leave(Result result) {
    frames.pop();
    if (intervals != null && frames.isEmpty() && analysis.insideCtes.isEmpty()) {
      conclude(intervals, result);
    }
  }

  /**
   * Takes away the cuts made since there were so many, which a CTE applies only where it is read.
   */
  public List<Cut> setAside(int count) {
    List<Cut> own = List.copyOf(cuts.subList(count, cuts.size()));
    cuts.subList(count, cuts.size()).clear();
    return own;
  }

  /** False in a single expression. */
  boolean isInQuery() {
    return !frames.isEmpty();
  }

  /** Those made inside the query that the walk is in. */
  List<Cut> ownCuts() {
    return cuts.subList(frames.element().firstCut(), cuts.size());
  }

  /** The times that the query keeps behind another. */
  List<Datum> behind() {
    return frames.element().behind();
  }

  public int cutCount() {
    return cuts.size();
  }

  /** A second reading of a CTE has rows, and so times, of its own. */
  public Result reread(Result result, List<Cut> own, boolean again) {
    Map<Integer, Integer> fresh = new HashMap<>();
    IntUnaryOperator renew =
        id ->
            !again || bounds.containsKey(id)
                ? id
                : fresh.computeIfAbsent(clocks.of(id), old -> analysis.ids.fresh());
    own.forEach(
        cut ->
            cuts.add(
                new Cut(renew.applyAsInt(cut.time()), cut.isUpper(), cut.margin(), cut.origin())));
    return result.with(
        result.columns().stream()
            .map(column -> column.from(renew.applyAsInt(column.source())))
            .toList());
  }

  public void read(NamedRows table, Origin at) {
    if (intervals != null) {
      gatherings.read(at, table.columns().values());
      if (table.columns().values().stream().anyMatch(this::isOwn)) {
        analysis.traits.add(UserSql.Trait.STEPWISE);
      }
    }
  }

  /** The first value is the second, under another id or by a condition. */
  public void same(int one, int other) {
    if (intervals != null && other >= 0) {
      Optional.ofNullable(bounds.get(other))
          .ifPresentOrElse(bound -> bounds.put(one, bound), () -> clocks.link(one, other));
    }
  }

  public void computed(Node node, List<Datum> operands, Datum result) {
    if (intervals == null) {
      return;
    }
    analysis
        .macroAt(node)
        .flatMap(Bound::ofMacro)
        .ifPresent(bound -> bounds.put(result.id(), bound));
    List<Datum> varying =
        operands.stream()
            .filter(operand -> !operand.isConstant() || bounds.containsKey(operand.id()))
            .toList();
    Optional<Bound> bound =
        varying.stream()
            .map(operand -> bounds.get(operand.id()))
            .filter(Objects::nonNull)
            .findFirst();
    if (bound.isPresent()) {
      Bound next = bound.get().through(node, result);
      bounds.put(
          result.id(),
          varying.size() == 1 ? next : new Bound(next.isEnd(), Optional.empty(), next.cut()));
    } else if (!varying.isEmpty()
        && !node.is("class", "COMPARISON")
        && (result.family().isTemporal()
            || node.is("class", "CAST")
            || !result.span().equals(Span.EXACT)
            || node.function().equals("timezone"))
        && varying.stream().map(operand -> clocks.of(operand.id())).distinct().count() == 1) {
      clocks.derive(result, varying.get(0));
    }
  }

  /** One of the conditions that all remaining rows meet. */
  public void filter(Node test, Expressions expressions) {
    if (intervals == null || frames.isEmpty()) {
      return;
    }
    List<Order> orders = Order.in(test);
    boolean equal = test.is("type", "COMPARE_EQUAL");
    if (equal) {
      orders =
          List.of(
              new Order(test.get("left"), test.get("right"), false),
              new Order(test.get("right"), test.get("left"), false));
    }
    if (orders.isEmpty() && bounds.containsKey(expressions.of(test).id())) {
      unknownFilter(test);
    }
    for (Order order : orders) {
      Datum lesser = expressions.of(order.lesser());
      Datum greater = expressions.of(order.greater());
      Bound upper = bounds.get(greater.id());
      Bound lower = bounds.get(lesser.id());
      if (upper != null && lower == null) {
        cut(lesser, upper, true, order.strict(), analysis.at(order.greater().withoutCasts()));
      } else if (lower != null && upper == null) {
        cut(greater, lower, false, order.strict(), analysis.at(order.lesser().withoutCasts()));
      } else if (lower != null) {
        unknownFilter(test);
      } else if (equal && !lesser.isConstant() && !greater.isConstant()) {
        if (greater.span().earliest() > 0) {
          gatherings.lookBack(lesser);
        }
        clocks.link(lesser.id(), greater.id());
      } else if (!greater.isConstant() && greater.span().earliest() >= 0) {
        frames.element().behind().add(lesser);
        gatherings.lookBack(lesser);
      }
    }
  }

  /** An aggregate or a window that looks at a bound gives one result for each range. */
  public void takeIn(List<Datum> operands) {
    if (operands.stream().anyMatch(operand -> bounds.containsKey(operand.id()))) {
      analysis.traits.add(UserSql.Trait.STEPWISE);
    }
  }

  private boolean isOwn(Datum value) {
    return analysis
        .context
        .thisModel()
        .filter(own -> value.trace().tables().contains(own.name().toString()))
        .isPresent();
  }

  private void cut(Datum time, Bound bound, boolean isUpper, boolean strict, Origin origin) {
    SqlContext.Intervals loaded = requireNonNull(intervals);
    boolean ownRows = isOwn(time);
    if (ownRows || bound.isEnd() != isUpper) {
      analysis.traits.add(UserSql.Trait.STEPWISE);
    }
    if (ownRows) {
      return;
    }
    TimeStep whole =
        loaded
            .step()
            .orLonger(bound.cut().compareTo(TimeStep.DAY) > 0 ? TimeStep.DAY : bound.cut());
    long margin =
        bound.margin(
            isUpper,
            strict,
            time.family() == Family.DATE || time.span().step() == TimeStep.DAY,
            whole);
    if (bound.minutes().isEmpty() || margin < 0 || !loaded.unit().liesWithin(whole)) {
      hazard(
          origin,
          "This bound leaves out rows of the range being loaded, or is not known to keep them. "
              + wayToFilter());
    }
    cuts.add(new Cut(time.id(), isUpper, margin, origin));
  }

  /** The first reason why the result may depend on how it is loaded. */
  public Optional<Finding> verdict() {
    return hazards.stream().findFirst();
  }

  private void conclude(SqlContext.Intervals intervals, Result result) {
    List<Datum> columns = List.copyOf(result.open(analysis, "").columns().values());
    List<String> names = result.names();
    if (!names.contains(intervals.column())) {
      return;
    }
    Datum time = columns.get(names.indexOf(intervals.column()));
    if (columns.stream().anyMatch(column -> bounds.containsKey(column.id()))) {
      analysis.traits.add(UserSql.Trait.STEPWISE);
    }
    // A snapshot is stamped with its interval, and may read whatever it likes.
    if (bounds.containsKey(time.id()) && time.lineage().isEmpty()) {
      hazards.clear();
      return;
    }
    for (Cut cut : cuts) {
      if (!clocks.leavesWhole(cut, time.id())) {
        hazard(
            cut.origin(),
            "This filters by another time than "
                + intervals.column()
                + ", so rows would be lost where the two fall into different intervals. Filter by"
                + " that alone.");
      }
    }
    gatherings.judge(
        time,
        Trace.of(
                "",
                intervals.grain().stream()
                    .filter(names::contains)
                    .map(name -> columns.get(names.indexOf(name)))
                    .toList())
            .lineage(),
        intervals.unit());
  }

  private void unknownFilter(Node test) {
    hazard(
        analysis.at(test),
        "This condition is not known to leave all the rows of the range being loaded. "
            + wayToFilter());
  }

  private String wayToFilter() {
    SqlContext.Intervals loaded = requireNonNull(intervals);
    return "Write "
        + loaded.column()
        + " BETWEEN "
        + (loaded.isDate() ? "@start_date AND @end_date." : "@start_dtntz AND @end_dtntz.");
  }

  void hazard(Origin origin, String text) {
    hazard(Finding.of(Problem.ACROSS_INTERVALS, origin, text));
  }

  void hazard(Finding finding) {
    hazards.add(finding);
  }
}
