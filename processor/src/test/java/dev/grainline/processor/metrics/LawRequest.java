package dev.grainline.processor.metrics;

import static java.util.stream.Collectors.joining;

import dev.grainline.TimeGrain;
import dev.grainline.runtime.MetricRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A request as the law knows it.
 *
 * @param order by name, whether it is descending
 * @param limit negative for none
 */
record LawRequest(
    List<LawMetric> metrics,
    List<String> by,
    List<LawFilter> where,
    List<LawFilter> policy,
    List<LawFilter> having,
    Map<String, Boolean> order,
    int limit,
    boolean fills) {

  static LawRequest of(List<LawMetric> metrics, List<String> by) {
    return new LawRequest(metrics, by, List.of(), List.of(), List.of(), Map.of(), -1, false);
  }

  /** All the rows of other metrics, under the same filters on dimensions. */
  LawRequest asking(List<LawMetric> others) {
    return new LawRequest(others, by, where, policy, List.of(), Map.of(), -1, fills);
  }

  List<LawFilter> filters() {
    return Stream.concat(where.stream(), policy.stream()).toList();
  }

  /** The periods that no other of the request lies within. */
  List<TimeGrain> finest() {
    List<TimeGrain> grains =
        by.stream().flatMap(name -> LawCalendar.grainOf(name).stream()).toList();
    return grains.stream()
        .filter(
            outer ->
                grains.stream()
                    .noneMatch(inner -> inner != outer && LawCalendar.liesWithin(inner, outer)))
        .toList();
  }

  MetricRequest request() {
    Set<LawFact> facts = LawMetric.facts(metrics);
    UnaryOperator<String> path = name -> LawFact.path(name, facts);
    MetricRequest request =
        MetricRequest.of(metrics.stream().map(LawMetric::name).toArray(String[]::new))
            .by(by.stream().map(path).toArray(String[]::new));
    for (LawFilter filter : where) {
      request = request.where(filter.filter(path));
    }
    for (LawFilter filter : policy) {
      request = request.policy(filter.filter(path));
    }
    for (LawFilter filter : having) {
      request = request.having(filter.filter(path));
    }
    for (Map.Entry<String, Boolean> sort : order.entrySet()) {
      String name = path.apply(sort.getKey());
      request = sort.getValue() ? request.orderByDescending(name) : request.orderBy(name);
    }
    request = limit < 0 ? request : request.limit(limit);
    return fills ? request.fillPeriods() : request;
  }

  /** Whether the documentation gives it an answer. */
  boolean hasAnswer() {
    List<String> reached = LawFact.shared(LawMetric.facts(metrics));
    boolean partsTime =
        fills
            || metrics.stream()
                .anyMatch(
                    metric ->
                        metric.leavesPeriod()
                            || metric
                                .parts(LawMetric.OfRows.class)
                                .anyMatch(LawMetric.OfRows::isBalance));
    return Stream.concat(
                by.stream(),
                filters().stream().flatMap(LawFilter::leaves).map(LawFilter.Leaf::name))
            .allMatch(name -> name.startsWith("time.") || reached.contains(name))
        && !(partsTime
            && filters().stream().anyMatch(filter -> filter.testsTime() && filter.testsOthers()))
        && (!fills || finest().size() == 1)
        && metrics.stream().flatMap(LawMetric::parts).allMatch(metric -> fits(metric.body()));
  }

  private boolean fits(LawMetric.Body body) {
    if (body instanceof LawMetric.Part share) {
      return share.within().stream().allMatch(this::fixes);
    }
    if (body instanceof LawMetric.Before before) {
      return hasOnePeriod(
          grain -> grain == TimeGrain.DAY || LawCalendar.isWhole(before.time(), grain));
    }
    return !(body instanceof LawMetric.Since since)
        || hasOnePeriod(
            grain ->
                since.within() != null
                    ? LawCalendar.liesWithin(grain, since.within())
                    : since.last() == 0
                        || grain == TimeGrain.DAY
                        || LawCalendar.isWhole(
                            LawCalendar.length(since.by(), since.last()), grain));
  }

  private boolean hasOnePeriod(Predicate<TimeGrain> fits) {
    return finest().size() == 1 && fits.test(finest().get(0));
  }

  private boolean fixes(String dimension) {
    return LawCalendar.grainOf(dimension)
        .map(outer -> finest().stream().anyMatch(grain -> LawCalendar.liesWithin(grain, outer)))
        .orElseGet(
            () ->
                dimension.equals("time")
                    || by.contains(dimension)
                    || filters().stream()
                        .anyMatch(
                            filter ->
                                filter instanceof LawFilter.Leaf leaf
                                    && leaf.name().equals(dimension)
                                    && (leaf.operator().equals("isNull")
                                        || (Set.of("is", "in").contains(leaf.operator())
                                            && leaf.values().size() <= 1))));
  }

  @Override
  public String toString() {
    return metrics.stream()
            .flatMap(LawMetric::parts)
            .distinct()
            .map(metric -> metric.record() + ": " + metric.component() + "\n")
            .collect(joining())
        + "%s by %s where %s policy %s having %s order %s limit %d fills %s"
            .formatted(
                metrics.stream().map(LawMetric::name).toList(),
                by,
                where,
                policy,
                having,
                order,
                limit,
                fills);
  }
}
