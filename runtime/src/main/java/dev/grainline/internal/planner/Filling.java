package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.runtime.MetricRequestException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The rows that a request gains when it asks for every period. */
record Filling(Question question, Labels labels, Pipeline steps) {
  private static final String SERIES = Identifiers.HELPER_PREFIX + "series";
  private static final String PERIOD = Identifiers.HELPER_PREFIX + "period";

  static void checkOnePeriod(Question question) {
    if (question.grains.size() != 1) {
      throw Refusals.offering(
          MetricRequestException.Reason.WRONG_PERIOD,
          "",
          "To fill periods, a request groups by one length of period.",
          Axis.names());
    }
  }

  /**
   * Takes the step that lists the groups with rows, and gives one that has each of those in each
   * period.
   */
  String of(String found) {
    question.facts.forEach(fact -> Scans.checkTime(question, fact, "fillPeriods", true));
    TimeGrain grain = question.grains.get(0);
    Days days =
        Days.of(Stream.concat(question.filters.stream(), question.policy.stream()).toList());
    Stride step = Stride.of(grain, 1);
    if (days.first().isPresent() && days.last().isPresent()) {
      LocalDate first = question.axis.floor(grain, days.first().get());
      Size.atMost(
          Size.PERIODS,
          (step.months() == 0 ? ChronoUnit.DAYS : ChronoUnit.MONTHS)
                      .between(first, days.last().get())
                  / (step.days() + step.months())
              + 1,
          "periods to fill");
    }
    Expr period = cast(name(SERIES, PERIOD), ColumnType.Scalar.DATE);
    FilterSql tests =
        new FilterSql(
            new Periods(question.dialect, question.axis),
            name -> new FilterSql.Subject(period, ColumnType.Scalar.DATE));
    BiFunction<Optional<LocalDate>, String, Expr> bound =
        (day, extreme) ->
            day.map(
                    given ->
                        tests.given(
                            new Literal(
                                ColumnType.Scalar.DATE,
                                question.axis.floor(grain, given).toString())))
                .orElse(call(extreme, name(found, labels.of(grain))));
    String ends =
        steps.define(
            "ends",
            Select.of(
                List.of(
                    new Select.Item(bound.apply(days.first(), "MIN"), "first"),
                    new Select.Item(bound.apply(days.last(), "MAX"), "last"),
                    new Select.Item(raw("COUNT(*)"), "groups")),
                new Select.Aliased(name(found), found)));
    List<Select.Join> joins =
        new ArrayList<>(
            List.of(
                new Select.Join(
                    new Select.Aliased(
                        question.dialect.series(
                            name(ends, "first"),
                            days.first().isPresent() && days.last().isPresent()
                                ? name(ends, "last")
                                : limited(ends, step),
                            Periods.interval(step)),
                        SERIES,
                        List.of(PERIOD)),
                    List.of())));
    List<Select.Item> items = new ArrayList<>(List.of(new Select.Item(period, labels.of(grain))));
    List<String> keys = question.keys.stream().map(key -> labels.ofKey(key.name())).toList();
    if (!keys.isEmpty()) {
      String groups = steps.define("groups", distinct(keys, found));
      joins.add(new Select.Join(new Select.Aliased(name(groups), groups), List.of()));
      items.addAll(Select.columns(keys, name(groups), groups).items());
    }
    return steps.define(
        "filled",
        Select.of(items, new Select.Aliased(name(ends), ends))
            .joining(joins)
            .where(
                days.ranges().size() == 1
                    ? List.of()
                    : List.of(tests.of(days.touching(grain, question.axis)))));
  }

  /** Where the rows give an end, only the engine can count the periods. */
  private Expr limited(String ends, Stride step) {
    Periods periods = new Periods(question.dialect, question.axis);
    Expr length =
        infix(
            periods.ordinal(name(ends, "last"), step),
            InfixOperator.MINUS,
            periods.ordinal(name(ends, "first"), step));
    Expr message =
        text("A request may fill at most " + Size.PERIODS + " periods. Filter the time.");
    return template(
        "CASE WHEN {} THEN {} ELSE {} END",
        infix(length, InfixOperator.AT_LEAST, raw(Size.PERIODS * (step.days() + step.months()))),
        question.dialect.fail(message, ColumnType.Scalar.DATE),
        name(ends, "last"));
  }

  static Select distinct(List<String> columns, String step) {
    Select all = Select.columns(columns, name(step), step);
    return all.groupedBy(all.items().stream().map(Select.Item::value).toList(), null);
  }
}
