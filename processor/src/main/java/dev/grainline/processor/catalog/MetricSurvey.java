package dev.grainline.processor.catalog;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.planner.Planner;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Gathers what the catalog shows of the metrics.
 *
 * @param places by {@code schema.table.column}
 */
record MetricSurvey(Warehouse warehouse, Map<String, Contents.ColumnAddress> places) {
  /** Fills in the lists of dimensions that the metrics name. */
  List<Contents.ListedMetric> metrics(Map<String, List<String>> dimensions) {
    MetricModel model = warehouse.metrics();
    Map<String, List<Contents.ColumnAddress>> stored = new HashMap<>();
    for (Model mart : warehouse.models()) {
      if (mart.body() instanceof Body.OfMetrics planned) {
        planned
            .metrics()
            .forEach(
                (column, metric) ->
                    stored
                        .computeIfAbsent(metric, unused -> new ArrayList<>())
                        .add(new Contents.ColumnAddress(mart.name().toString(), column)));
      }
    }
    List<Contents.ListedMetric> listed = new ArrayList<>();
    for (Metric metric : new TreeMap<>(model.metrics()).values()) {
      String facts =
          model.factsOf(List.of(metric.name())).stream()
              .map(Fact::record)
              .sorted()
              .collect(joining(" "));
      dimensions.computeIfAbsent(
          facts, unused -> Planner.dimensions(model, List.of(metric.name())));
      List<String> lineage =
          metric.definition() instanceof Definition.Measured measured
              ? measured.lineage()
              : List.of();
      listed.add(
          new Contents.ListedMetric(
              metric.name(),
              metric.type().label(),
              metric.description(),
              metric.written(),
              details(metric, model),
              metric.definition().operands(),
              lineage.stream().flatMap(column -> Stream.ofNullable(places.get(column))).toList(),
              stored.getOrDefault(metric.name(), List.of()),
              facts));
    }
    return listed;
  }

  private static Map<String, String> details(Metric metric, MetricModel model) {
    Map<String, String> details = new LinkedHashMap<>();
    details.put("Record", metric.record());
    List<Fact> facts = model.factsOf(List.of(metric.name()));
    details.put(
        "Facts",
        facts.stream().map(fact -> fact.table().toString()).distinct().collect(joining(", ")));
    details.put(
        "Unit", metric.unit().varies() ? "that in " + metric.unit().name() : metric.unit().name());
    details.put(
        "Calendar",
        facts.stream()
            .filter(fact -> fact.time() != null)
            .map(fact -> fact.axis().words())
            .distinct()
            .collect(joining("; ")));
    details.put(
        "Balance",
        metric.definition() instanceof Definition.Measured measured && measured.balance() != null
            ? measured.balance().words()
            : "");
    details.values().removeIf(String::isEmpty);
    return details;
  }
}
