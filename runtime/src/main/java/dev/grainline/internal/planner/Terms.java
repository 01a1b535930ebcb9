package dev.grainline.internal.planner;

import static java.util.stream.Collectors.joining;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Calculation;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.runtime.MetricRequestException;
import dev.grainline.runtime.MetricRequestException.Reason;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Takes the requested metrics apart, down to aggregates in frames. A frame passes through a formula
 * to its parts.
 */
final class Terms {
  private static final int MOST = 2_000;

  /** A metric in a frame. */
  record Term(String metric, Frame frame) {}

  /** Arithmetic on terms, each under the name by which the tree knows it. */
  record Derived(Calculation tree, Map<String, Term> operands, ColumnType type) {}

  /** The aggregates. */
  final Set<Term> leaves = new LinkedHashSet<>();

  /** Each after its operands. */
  final Map<Term, Derived> derived = new LinkedHashMap<>();

  /** By requested metric. */
  final Map<String, Term> roots = new LinkedHashMap<>();

  private final Question question;

  Terms(Question question) {
    this.question = question;
    question.ask.metrics().forEach(name -> roots.put(name, of(name, Frame.OWN)));
  }

  private Term of(String name, Frame frame) {
    Term term = new Term(name, frame);
    if (derived.containsKey(term)) {
      return term;
    }
    Size.atMost(MOST, (long) leaves.size() + derived.size(), "parts in all its metrics");
    Metric metric = question.model.metric(name);
    Definition definition = metric.definition();
    if (definition instanceof Definition.Earlier earlier) {
      Stride step = Stride.of(earlier.by(), earlier.periods());
      requirePeriod(name, grain -> grain == TimeGrain.DAY || step.isMultipleOf(grain));
      return of(earlier.value(), frame.earlier(step));
    }
    if (definition instanceof Definition.Accumulated running) {
      TimeGrain within = running.within();
      requirePeriod(
          name,
          grain ->
              within != null
                  ? Axis.nests(grain, within)
                  : running.last() == 0
                      || Axis.nests(grain, running.by())
                      || Stride.of(running.by(), running.last()).isMultipleOf(grain));
      return of(
          running.value(),
          new Frame(
              frame.stops(),
              new Definition.Accumulated("", within, running.last(), running.by()),
              frame.whole()));
    }
    if (definition instanceof Definition.Portion share) {
      checkWithin(name, share);
      derived.put(
          term,
          new Derived(
              new Calculation.Operation(
                  '/',
                  new Calculation.MetricName("part", 0),
                  new Calculation.MetricName("whole", 0)),
              Map.of(
                  "part",
                  of(share.value(), frame),
                  "whole",
                  of(share.value(), new Frame(frame.stops(), frame.span(), share.within()))),
              metric.type()));
    } else if (definition instanceof Definition.Calculated formula) {
      Map<String, Term> operands = new HashMap<>();
      formula.operands().forEach(operand -> operands.put(operand, of(operand, frame)));
      derived.put(term, new Derived(formula.tree(), operands, metric.type()));
    } else {
      leaves.add(term);
    }
    return term;
  }

  private void requirePeriod(String name, Predicate<TimeGrain> fits) {
    if (question.grains.size() != 1 || !fits.test(question.grains.get(0))) {
      String asked =
          question.grains.isEmpty()
              ? "without a period"
              : "by " + question.grains.stream().map(Axis::nameOf).collect(joining(" and "));
      throw Refusals.offering(
          Reason.WRONG_PERIOD,
          name,
          "\"" + name + "\" has no value " + asked + ".",
          Stream.of(TimeGrain.values()).filter(fits).map(Axis::nameOf).toList());
    }
  }

  private void checkWithin(String name, Definition.Portion share) {
    for (String within : share.within()) {
      Optional<TimeGrain> period = Axis.grainOf(within);
      if (period.isPresent() && question.grainWithin(period.get()).isEmpty()) {
        requirePeriod(name, grain -> Axis.nests(grain, period.get()));
      }
      if (period.isPresent() || within.equals(Axis.TIME)) {
        continue;
      }
      for (Fact fact : question.model.factsOf(List.of(name))) {
        if (!question.fixed(fact, question.keys).contains(pathOf(question.model, fact, within))) {
          throw new MetricRequestException(
              Reason.MALFORMED,
              name,
              "\"%s\" is a share within \"%s\". Group by that, or filter for one value of it."
                  .formatted(name, within),
              List.of(within));
        }
      }
    }
  }

  static String pathOf(MetricModel model, Fact fact, String dimension) {
    return new Reachable(model, List.of(fact), List.of()).get(dimension).of(fact).path();
  }
}
