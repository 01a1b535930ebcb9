package dev.grainline.processor.model;

import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import java.util.List;
import java.util.Map;

/**
 * The resolved project.
 *
 * @param models in the order of their names
 * @param graph of those models
 * @param upstream the relations of other projects that it knows
 * @param upstreamTables all the tables of those projects, in use here or not
 * @param metrics its own, and those of other projects that it knows
 * @param metricRecords the records that declare its own
 * @param factRows by those of these records that have a fact
 */
public record Warehouse(
    Settings settings,
    List<Model> models,
    ModelGraph graph,
    List<Relation> upstream,
    List<OwnedTable> upstreamTables,
    MetricModel metrics,
    List<String> metricRecords,
    Map<String, FactRows> factRows,
    List<TypedQuery> queries) {
  public boolean declaresAnything() {
    return !models.isEmpty() || !metricRecords.isEmpty();
  }

  /** Those that one record declares. */
  public List<Metric> metricsOf(String record) {
    return metrics.metrics().values().stream()
        .filter(metric -> metric.record().equals(record))
        .toList();
  }
}
