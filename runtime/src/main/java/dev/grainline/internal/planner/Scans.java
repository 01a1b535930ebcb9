package dev.grainline.internal.planner;

import static java.util.stream.Collectors.toSet;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricUnit;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.Literal;
import dev.grainline.runtime.MetricRequestException.Reason;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Decides which scan gives each aggregate in its frame. Those that need the same rows share one.
 */
final class Scans {
  /** The groups of a scan, moved forward in time to the rows that they serve. */
  record Feed(Scan scan, Stride shift) {}

  /**
   * How a term comes from a feed.
   *
   * @param window the aggregate that takes it over other rows of the result; empty if it needs none
   * @param keys what a total keeps apart, as do the {@code periods}
   */
  record Reading(Feed feed, String window, List<String> keys, Map<TimeGrain, TimeGrain> periods) {}

  /** The metrics of each scan. */
  final Map<Scan, Set<String>> all = new LinkedHashMap<>();

  /** Those whose groups are the rows of the result. */
  final Set<Scan> present = new LinkedHashSet<>();

  final Map<Terms.Term, Reading> readings = new LinkedHashMap<>();

  private final Question question;
  private final List<String> keys;
  private final Map<TimeGrain, TimeGrain> periods = new EnumMap<>(TimeGrain.class);
  private final List<Condition<Literal>> conditions;

  Scans(Question question, Collection<Terms.Term> leaves) {
    this.question = question;
    this.keys = question.keys.stream().map(Attribute::name).toList();
    this.conditions = Stream.concat(question.policy.stream(), question.filters.stream()).toList();
    question.grains.forEach(grain -> periods.put(grain, grain));
    for (Terms.Term leaf : leaves) {
      Metric metric = question.model.metric(leaf.metric());
      Definition.Measured measured = (Definition.Measured) metric.definition();
      Scan own = new Scan(metric.record(), measured.balance(), "", keys, periods, conditions, null);
      present.add(own);
      all.putIfAbsent(own, new LinkedHashSet<>());
      Reading reading = read(metric, measured, leaf.frame());
      readings.put(leaf, reading);
      all.computeIfAbsent(reading.feed().scan(), unused -> new LinkedHashSet<>())
          .add(metric.name());
    }
  }

  private Reading read(Metric metric, Definition.Measured measured, Frame frame) {
    Fact fact = question.model.fact(metric.record());
    checkPolicy(fact, metric, measured);
    if (frame.leavesPeriod() || measured.balance() != null) {
      checkTime(question, fact, metric.name(), frame.leavesPeriod());
    }
    List<String> whole = frame.whole();
    List<Attribute> kept =
        whole == null ? question.keys : kept(fact, whole, measured.balance() != null);
    Map<TimeGrain, TimeGrain> keptPeriods =
        whole == null || whole.contains(Axis.TIME) || measured.balance() != null
            ? periods
            : keptPeriods(whole);
    checkUnit(fact, metric, kept);
    List<String> keptKeys = kept.stream().map(Attribute::name).toList();
    Definition.Accumulated span = frame.span();
    boolean rollsUp = measured.rollUp().isPresent();
    boolean joins =
        span != null
            && !(rollsUp
                && whole == null
                && !frame.isShifted()
                && (span.last() == 0
                    || Stride.of(span.by(), span.last()).isMultipleOf(question.grains.get(0))));
    boolean groupsAlone = whole != null && (joins || !rollsUp);
    Scan scan =
        new Scan(
            fact.record(),
            measured.balance(),
            measured.filter() == null ? "" : metric.name(),
            groupsAlone ? keptKeys : keys,
            groupsAlone ? keptPeriods : periods,
            frame.leavesPeriod() ? reaching(frame) : conditions,
            joins ? new Frame(frame.stops(), span, null) : null);
    String window =
        groupsAlone
            ? Combination.pick(metric.type())
            : whole != null || (span != null && !joins) ? measured.rollUp().orElseThrow() : "";
    return new Reading(
        new Feed(scan, joins ? Stride.NONE : frame.shift()), window, keptKeys, keptPeriods);
  }

  /** A balance has no total across time. */
  private List<Attribute> kept(Fact fact, List<String> within, boolean isBalance) {
    Set<String> paths =
        within.stream()
            .filter(name -> !name.equals(Axis.TIME) && Axis.grainOf(name).isEmpty())
            .map(name -> Terms.pathOf(question.model, fact, name))
            .collect(toSet());
    return question.keys.stream()
        .filter(key -> paths.contains(key.of(fact).path()) || (isBalance && key.isOfTime(fact)))
        .toList();
  }

  private Map<TimeGrain, TimeGrain> keptPeriods(List<String> within) {
    Map<TimeGrain, TimeGrain> kept = new EnumMap<>(TimeGrain.class);
    within.stream()
        .flatMap(name -> Axis.grainOf(name).stream())
        .forEach(period -> kept.put(question.grainWithin(period).orElseThrow(), period));
    return kept;
  }

  /**
   * In place of the filters on time, the bounds of all that the frame needs for the rows that they
   * choose.
   */
  private List<Condition<Literal>> reaching(Frame frame) {
    List<Condition<Literal>> wider = new ArrayList<>(question.policy);
    question.filters.stream()
        .filter(filter -> filter.tests().noneMatch(test -> test.name().equals(Days.DAY)))
        .forEach(wider::add);
    Days chosen = Days.of(question.filters);
    TimeGrain grain = question.grains.get(0);
    Axis axis = question.axis;
    UnaryOperator<LocalDate> period = day -> frame.shift().negated().after(axis.floor(grain, day));
    Definition.Accumulated span = frame.span();
    chosen
        .first()
        .map(period)
        .flatMap(
            first ->
                span == null
                    ? Optional.of(first)
                    : span.within() != null
                        ? Optional.of(axis.floor(span.within(), first))
                        : Optional.of(
                                Stride.of(span.by(), -span.last()).after(axis.next(grain, first)))
                            .filter(unused -> span.last() > 0))
        .map(Days::from)
        .ifPresent(wider::add);
    chosen
        .last()
        .map(last -> frame.isShifted() ? axis.next(grain, period.apply(last)) : last.plusDays(1))
        .map(Days::before)
        .ifPresent(wider::add);
    return wider;
  }

  /** Some metrics treat time otherwise than the rest, and so must be able to tell the two apart. */
  static void checkTime(Question question, Fact fact, String subject, boolean leavesPeriod) {
    for (Condition<Literal> filter :
        Stream.concat(question.filters.stream(), question.policy.stream()).toList()) {
      if (filter
              .tests()
              .map(test -> question.attribute(test.name()).isOfTime(fact))
              .distinct()
              .count()
          > 1) {
        throw Refusals.of(
            Reason.WRONG_PERIOD,
            subject,
            "\""
                + subject
                + "\" treats time otherwise than the other dimensions, so one OR cannot test both."
                + " Make two requests.");
      }
    }
    Stream<Attribute> tested =
        question.filters.stream()
            .flatMap(Condition::tests)
            .map(test -> question.attribute(test.name()));
    Optional<Attribute> other =
        Stream.concat(question.keys.stream(), tested)
            .filter(key -> key.grain() == null && key.isOfTime(fact))
            .findFirst();
    if (leavesPeriod && other.isPresent()) {
      throw Refusals.offering(
          Reason.WRONG_PERIOD,
          other.get().name(),
          "\"%s\" follows from the time, so it is unclear what it would mean in the other periods that \"%s\" needs."
              .formatted(other.get().name(), subject),
          Axis.names());
    }
  }

  private void checkPolicy(Fact fact, Metric metric, Definition.Measured measured) {
    Optional<TableName> beyond =
        Stream.concat(measured.subqueryTables().stream(), fact.subqueryTables().stream())
            .findFirst();
    if (beyond.isPresent() && !question.policy.isEmpty()) {
      throw Refusals.of(
          Reason.POLICY,
          metric.name(),
          "\"%s\" reads %s in a subquery, where the row policy does not reach. Move the subquery into a model."
              .formatted(metric.name(), beyond.get()));
    }
  }

  private void checkUnit(Fact fact, Metric metric, List<Attribute> groupedBy) {
    MetricUnit unit = metric.unit();
    if (unit.varies() && Collections.disjoint(unit.fixedBy(), question.fixed(fact, groupedBy))) {
      throw Refusals.offering(
          Reason.MIXED_UNITS,
          metric.name(),
          "\"%s\" is in the unit of each row's \"%s\". Group by that, or filter for one value of it; a share must also be within it."
              .formatted(metric.name(), unit.name()),
          unit.fixedBy());
    }
  }
}
