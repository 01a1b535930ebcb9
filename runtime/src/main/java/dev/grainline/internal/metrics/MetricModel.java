package dev.grainline.internal.metrics;

import static java.util.Objects.requireNonNull;

import dev.grainline.Dialect;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Some metrics, with all that a planner needs to answer for them.
 *
 * @param facts by the qualified name of the record that declares their metrics
 */
public record MetricModel(
    Dialect dialect, Map<String, Fact> facts, Map<String, Metric> metrics, List<StoredMart> marts) {
  public static MetricModel empty(Dialect dialect) {
    return new MetricModel(dialect, Map.of(), Map.of(), List.of());
  }

  public Metric metric(String name) {
    return requireNonNull(metrics.get(name), name);
  }

  public Fact fact(String record) {
    return requireNonNull(facts.get(record), record);
  }

  /** The metrics, each after all that it is computed from. */
  public List<Metric> closure(Collection<String> names) {
    Map<String, Metric> reached = new LinkedHashMap<>();
    names.forEach(name -> reach(name, reached));
    return List.copyOf(reached.values());
  }

  private void reach(String name, Map<String, Metric> reached) {
    if (!reached.containsKey(name)) {
      metric(name).definition().operands().forEach(operand -> reach(operand, reached));
      reached.put(name, metric(name));
    }
  }

  /** The facts that the metrics read. */
  public List<Fact> factsOf(Collection<String> names) {
    return closure(names).stream()
        .filter(metric -> metric.definition() instanceof Definition.Measured)
        .map(Metric::record)
        .distinct()
        .map(this::fact)
        .toList();
  }

  /** What these metrics need, and the marts that may serve them. */
  public MetricModel slice(Collection<String> names) {
    Map<String, Fact> needed = new TreeMap<>();
    factsOf(names).forEach(fact -> needed.put(fact.record(), fact));
    Map<String, Metric> reached = new LinkedHashMap<>();
    closure(names).forEach(metric -> reached.put(metric.name(), metric));
    return new MetricModel(
        dialect,
        needed,
        reached,
        marts.stream()
            .filter(mart -> !Collections.disjoint(mart.dimensions().keySet(), needed.keySet()))
            .toList());
  }
}
