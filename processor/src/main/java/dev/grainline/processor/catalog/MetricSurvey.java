package dev.grainline.processor.catalog;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.planner.Planner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gathers what the catalog shows of the metrics. */
record MetricSurvey(MetricModel model, DeclaredTypes types) {
  /** Fills in the lists of dimensions that the metrics name. */
  List<Contents.ListedMetric> metrics(Map<String, List<String>> dimensions) {
    List<Contents.ListedMetric> listed = new ArrayList<>();
    for (Metric metric : new TreeMap<>(model.metrics()).values()) {
      String facts =
          model.factsOf(List.of(metric.name())).stream()
              .map(Fact::record)
              .sorted()
              .collect(joining(" "));
      dimensions.computeIfAbsent(
          facts, unused -> Planner.dimensions(model, List.of(metric.name())));
      listed.add(
          new Contents.ListedMetric(
              metric.name(),
              types.of(metric.record(), metric.name(), metric.type()),
              metric.description(),
              metric.written(),
              details(metric),
              facts));
    }
    return listed;
  }

  private Map<String, String> details(Metric metric) {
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
