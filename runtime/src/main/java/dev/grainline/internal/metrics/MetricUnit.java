package dev.grainline.internal.metrics;

import java.util.List;

/**
 * What a metric is counted in.
 *
 * @param name the unit; if it varies, the path of the dimension that holds it; empty if there is
 *     none
 * @param fixedBy if it varies and the metric reads a fact, the dimensions of which one value has
 *     one unit
 */
public record MetricUnit(String name, boolean varies, List<String> fixedBy) {
  public static final MetricUnit NONE = new MetricUnit("", false, List.of());
}
