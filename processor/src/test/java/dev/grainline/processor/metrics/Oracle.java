package dev.grainline.processor.metrics;

import dev.grainline.TimeGrain;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a request as the documentation says, cell by cell, from lists of rows. */
final class Oracle {
  private static final String DAY = "time.day";

  /** Beyond all data and all filters, so that a filter which passes one of them has no such end. */
  private static final LocalDate FIRST = LocalDate.of(2021, 1, 1);

  private static final LocalDate LAST = LocalDate.of(2027, 1, 1);

  private final LawCalendar calendar;
  private final LawRequest request;
  private final Function<LawFact, List<Map<String, Object>>> facts;
  private final List<LawFilter> onTime;

  /** The days that the filters on time let through. */
  private final List<LocalDate> chosen;

  /**
   * The rows that a value is taken over.
   *
   * @param period the finest of the group, or the earlier one that stands in for it
   * @param total for the total of a share, the dimensions that it is within
   */
  private record Scope(
      Map<String, Object> group,
      @Nullable LocalDate period,
      boolean isEarlier,
      LawMetric.@Nullable Since span,
      @Nullable List<String> total) {}

  Oracle(
      LawCalendar calendar,
      Function<LawFact, List<Map<String, Object>>> facts,
      LawRequest request) {
    this.calendar = calendar;
    this.request = request;
    this.facts = facts;
    onTime = request.filters().stream().filter(filter -> !filter.testsOthers()).toList();
    List<String> tested =
        onTime.stream().flatMap(LawFilter::leaves).map(LawFilter.Leaf::name).distinct().toList();
    chosen =
        onTime.isEmpty()
            ? List.of(FIRST, LAST)
            : FIRST
                .datesUntil(LAST.plusDays(1))
                .filter(day -> passes(onTime, periods(day, tested)))
                .toList();
  }

  /** Each has its dimensions and then its metrics. */
  List<List<Object>> rows() {
    Set<Map<String, Object>> groups = new HashSet<>();
    if (request.by().isEmpty()) {
      groups.add(Map.of());
    }
    request.metrics().stream()
        .flatMap(metric -> metric.parts(LawMetric.OfRows.class))
        .forEach(
            leaf -> {
              List<Map<String, Object>> rows = facts.apply(leaf.fact());
              (leaf.isBalance()
                      ? last(rows.stream().filter(row -> passes(onTime, row)).toList())
                      : rows)
                  .stream()
                      .filter(row -> passes(request.filters(), row))
                      .forEach(row -> groups.add(group(row)));
            });
    if (request.fills()) {
      groups.addAll(filled(groups));
    }
    List<String> columns =
        Stream.concat(request.by().stream(), request.metrics().stream().map(LawMetric::name))
            .toList();
    return groups.stream()
        .map(this::withValues)
        .filter(row -> passes(request.having(), row))
        .sorted(order())
        .limit(request.limit() < 0 ? Long.MAX_VALUE : request.limit())
        .map(row -> columns.stream().map(row::get).toList())
        .toList();
  }

  private Map<String, Object> withValues(Map<String, Object> group) {
    LocalDate period =
        request.finest().isEmpty() ? null : (LocalDate) group.get(LawCalendar.nameOf(grain()));
    Map<String, Object> row = new HashMap<>(group);
    request
        .metrics()
        .forEach(
            metric ->
                row.put(metric.name(), value(metric, new Scope(group, period, false, null, null))));
    return row;
  }

  private @Nullable BigDecimal value(LawMetric metric, Scope scope) {
    BigDecimal exact = exact(metric.body(), scope);
    return exact == null ? null : metric.held(exact);
  }

  private @Nullable BigDecimal exact(LawMetric.Body body, Scope scope) {
    LocalDate period = scope.period();
    if (body instanceof LawMetric.Arithmetic arithmetic) {
      return arithmetic.formula().value(operand -> value(operand, scope));
    }
    if (body instanceof LawMetric.Before before) {
      return period == null || !period.minus(before.time()).plus(before.time()).equals(period)
          ? null
          : value(
              before.value(),
              new Scope(
                  scope.group(), period.minus(before.time()), true, scope.span(), scope.total()));
    }
    if (body instanceof LawMetric.Since since) {
      return period == null
          ? null
          : value(
              since.value(),
              new Scope(scope.group(), period, scope.isEarlier(), since, scope.total()));
    }
    if (body instanceof LawMetric.Part share) {
      return LawFormula.Ratio.quotient(
          value(share.value(), scope),
          value(
              share.value(),
              new Scope(scope.group(), period, scope.isEarlier(), scope.span(), share.within())));
    }
    LawMetric.OfRows leaf = (LawMetric.OfRows) body;
    List<Map<String, Object>> inTime =
        facts.apply(leaf.fact()).stream().filter(inTime(scope, leaf.isBalance())).toList();
    List<String> keys =
        keys().stream()
            .filter(key -> scope.total() == null || scope.total().contains(key))
            .toList();
    List<LawFilter> others = request.filters().stream().filter(LawFilter::testsOthers).toList();
    return leaf.function()
        .apply(
            (leaf.isBalance() ? last(inTime) : inTime)
                .stream()
                    .filter(row -> agree(keys, row, scope.group()) && passes(others, row))
                    .toList());
  }

  private Predicate<Map<String, Object>> inTime(Scope scope, boolean isBalance) {
    LawMetric.Since span = scope.span();
    if (span == null && !scope.isEarlier()) {
      List<String> total = scope.total();
      // A balance does not add up across time, so its total is that of the period.
      List<String> periods =
          (total == null || total.contains("time") || isBalance ? request.by() : total)
              .stream().filter(name -> name.startsWith("time.")).toList();
      Map<String, Object> wanted = new HashMap<>(scope.group());
      request
          .finest()
          .forEach(
              inner ->
                  Stream.of(TimeGrain.values())
                      .filter(
                          outer -> LawCalendar.liesWithin(inner, outer) && scope.period() != null)
                      .forEach(
                          outer ->
                              wanted.put(
                                  LawCalendar.nameOf(outer),
                                  calendar.start(
                                      outer,
                                      (LocalDate) scope.group().get(LawCalendar.nameOf(inner))))));
      return row -> agree(periods, row, wanted) && passes(onTime, row);
    }
    LocalDate end = scope.period().plus(LawCalendar.length(grain(), 1));
    LocalDate start =
        span == null
            ? scope.period()
            : span.within() != null
                ? calendar.start(span.within(), scope.period())
                : span.last() == 0 ? FIRST : end.minus(LawCalendar.length(span.by(), span.last()));
    LocalDate cut = scope.isEarlier() ? LAST : chosen.get(chosen.size() - 1);
    List<LawFilter> policy = request.policy().stream().filter(LawFilter::testsTime).toList();
    return row ->
        row.get(DAY) instanceof LocalDate day
            && !day.isBefore(start)
            && day.isBefore(end)
            && !day.isAfter(cut)
            && passes(policy, row);
  }

  /** Of each key's rows in each period. */
  private List<Map<String, Object>> last(List<Map<String, Object>> rows) {
    List<String> same =
        Stream.concat(Stream.of("sku"), request.finest().stream().map(LawCalendar::nameOf))
            .toList();
    return rows.stream()
        .filter(
            row ->
                rows.stream()
                    .noneMatch(
                        other ->
                            agree(same, row, other)
                                && LawFilter.compare(other.get(DAY), row.get(DAY)) > 0))
        .toList();
  }

  private List<Map<String, Object>> filled(Set<Map<String, Object>> groups) {
    List<LocalDate> found =
        groups.stream()
            .map(group -> (LocalDate) group.get(LawCalendar.nameOf(grain())))
            .filter(Objects::nonNull)
            .sorted()
            .toList();
    boolean startsOpen = chosen.contains(FIRST);
    boolean endsOpen = chosen.contains(LAST);
    if (found.isEmpty() && (startsOpen || endsOpen)) {
      return List.of();
    }
    List<Map<String, Object>> series = keys().isEmpty() ? List.of(Map.of()) : List.copyOf(groups);
    return (onTime.isEmpty() ? FIRST.datesUntil(LAST) : chosen.stream())
        .map(day -> calendar.start(grain(), day))
        .distinct()
        .filter(
            period ->
                !(startsOpen && period.isBefore(found.get(0)))
                    && !(endsOpen && period.isAfter(found.get(found.size() - 1))))
        .map(period -> periods(period, LawCalendar.NAMES))
        .flatMap(
            periods ->
                series.stream()
                    .map(
                        group -> {
                          Map<String, Object> row = new HashMap<>(group);
                          row.putAll(periods);
                          return group(row);
                        }))
        .toList();
  }

  private Comparator<Map<String, Object>> order() {
    Map<String, Boolean> sorts = new LinkedHashMap<>(request.order());
    request.by().forEach(name -> sorts.putIfAbsent(name, false));
    Comparator<Map<String, Object>> order = (one, other) -> 0;
    Comparator<Object> ascending = LawFilter::compare;
    for (Map.Entry<String, Boolean> sort : sorts.entrySet()) {
      order =
          order.thenComparing(
              row -> row.get(sort.getKey()),
              Comparator.nullsLast(sort.getValue() ? ascending.reversed() : ascending));
    }
    return order;
  }

  private Map<String, Object> periods(LocalDate day, List<String> names) {
    Map<String, Object> row = new HashMap<>();
    names.forEach(
        name -> row.put(name, calendar.start(LawCalendar.grainOf(name).orElseThrow(), day)));
    return row;
  }

  private Map<String, Object> group(Map<String, Object> row) {
    Map<String, Object> group = new HashMap<>();
    request.by().forEach(name -> group.put(name, row.get(name)));
    return group;
  }

  private TimeGrain grain() {
    return request.finest().get(0);
  }

  private List<String> keys() {
    return request.by().stream().filter(name -> !name.startsWith("time.")).toList();
  }

  private static boolean agree(
      List<String> names, Map<String, Object> one, Map<String, Object> other) {
    return names.stream().allMatch(name -> Objects.equals(one.get(name), other.get(name)));
  }

  private static boolean passes(List<LawFilter> filters, Map<String, Object> row) {
    return filters.stream().allMatch(filter -> filter.holds(row));
  }
}
