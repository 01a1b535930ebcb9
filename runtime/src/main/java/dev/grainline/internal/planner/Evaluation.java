package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.when;
import static java.util.Objects.requireNonNull;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** From the combined scans to the value of each term. */
record Evaluation(Question question, Labels labels, Pipeline steps) {
  String label(Terms.Term term) {
    return labels.of(term, term.metric() + term.frame().suffix() + "_value");
  }

  /** Leaves the pipeline with the rows of the result, and a column for each term. */
  void build(Terms terms, Scans scans, Combination combination) {
    List<Select.Item> items = new ArrayList<>();
    Stream.concat(
            question.grains.stream().map(labels::of),
            question.keys.stream().map(key -> labels.ofKey(key.name())))
        .forEach(key -> items.add(new Select.Item(steps.get(key), key)));
    scans.readings.forEach(
        (term, reading) ->
            items.add(
                new Select.Item(
                    leaf(
                        term, reading, steps.get(combination.label(reading.feed(), term.metric()))),
                    label(term))));
    boolean marksPresent = steps.has(Combination.PRESENT);
    if (marksPresent) {
      items.add(new Select.Item(steps.get(Combination.PRESENT), Combination.PRESENT));
    }
    steps.set(steps.current().selecting(items));
    if (scans.readings.values().stream().anyMatch(reading -> !reading.window().isEmpty())) {
      steps.finish("framed");
    }
    if (marksPresent) {
      steps.where(infix(steps.get(Combination.PRESENT), InfixOperator.EQUALS, raw(1)));
    }
    Set<Terms.Term> unsettled = new HashSet<>();
    terms.derived.forEach(
        (term, derived) -> {
          // A formula names its operands several times.
          if (!Collections.disjoint(unsettled, derived.operands().values())) {
            steps.finish("computed");
            unsettled.clear();
          }
          Function<String, Terms.Term> operand =
              name -> requireNonNull(derived.operands().get(name));
          steps.add(
              new Formulas(
                      question.dialect,
                      name -> steps.get(label(operand.apply(name))),
                      name -> question.model.metric(operand.apply(name).metric()).type())
                  .of(derived.tree(), derived.type()),
              label(term));
          unsettled.add(term);
        });
  }

  private Expr leaf(Terms.Term term, Scans.Reading reading, Expr column) {
    Metric metric = question.model.metric(term.metric());
    Frame frame = term.frame();
    Expr value =
        reading.window().isEmpty()
            ? column
            : window(frame, reading, call(reading.window(), column));
    if (((Definition.Measured) metric.definition()).isZeroForNone()) {
      value = coalesce(value, raw(0));
    }
    if (!frame.leavesPeriod()) {
      return value;
    }
    TimeGrain grain = question.grains.get(0);
    Expr period = steps.get(labels.of(grain));
    List<Expr> exists =
        frame.stops().stream()
            .flatMap(stop -> periods().survives(period, stop.negated(), grain).stream())
            .toList();
    return when(exists.isEmpty() ? isNotNull(period) : and(exists), value);
  }

  private Expr window(Frame frame, Scans.Reading reading, Expr aggregate) {
    List<Expr> partition =
        new ArrayList<>(reading.keys().stream().map(key -> steps.get(labels.ofKey(key))).toList());
    Definition.Accumulated span = frame.span();
    if (frame.whole() != null || span == null) {
      reading
          .periods()
          .forEach(
              (grain, kept) ->
                  partition.add(
                      grain == kept
                          ? steps.get(labels.of(grain))
                          : periods().floor(kept, steps.get(labels.of(grain)))));
      return new Expr.Window(aggregate, partition, List.of());
    }
    TimeGrain grain = question.grains.get(0);
    Expr period = steps.get(labels.of(grain));
    if (span.within() != null) {
      partition.add(periods().floor(span.within(), period));
    }
    Stride before = Stride.of(span.by(), span.last()).plus(Stride.of(grain, -1));
    Expr order =
        span.last() == 0
            ? template("{} NULLS LAST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW", period)
            : template(
                "{} NULLS LAST RANGE BETWEEN {} PRECEDING AND CURRENT ROW",
                periods().ordinal(period, Stride.of(grain, 1)),
                raw(before.days() + before.months()));
    return new Expr.Window(aggregate, partition, List.of(order));
  }

  private Periods periods() {
    return new Periods(question.dialect, question.axis);
  }
}
