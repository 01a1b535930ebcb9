package dev.grainline.internal.metrics;

import dev.grainline.internal.types.ColumnType;

/**
 * A metric.
 *
 * @param record the qualified name of the record that declares it, which also names its fact
 * @param written its annotations, as the user wrote them
 */
public record Metric(
    String name,
    String record,
    ColumnType type,
    String description,
    String written,
    MetricUnit unit,
    Definition definition) {}
