package dev.grainline.internal.planner;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.metrics.MetricModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The table that a scan reads: its fact, or a mart in the shape of one.
 *
 * @param aggregates by metric
 */
record Feedstock(
    Fact table, boolean isMart, Map<String, Fragment> aggregates, List<Fragment> filters) {
  static Feedstock detail(MetricModel model, Scan scan, Set<String> metrics) {
    Map<String, Fragment> aggregates = new LinkedHashMap<>();
    List<Fragment> filters = new ArrayList<>();
    for (String name : metrics) {
      Definition.Measured measured = (Definition.Measured) model.metric(name).definition();
      aggregates.put(name, measured.aggregate());
      Optional.ofNullable(measured.filter()).ifPresent(filters::add);
    }
    return new Feedstock(model.fact(scan.fact()), false, aggregates, filters);
  }

  /** For a period, the time. */
  Dimension read(Attribute attribute) {
    return requireNonNull(
        attribute.grain() != null
            ? table.time()
            : table.dimensions().get(attribute.of(table).path()));
  }
}
