package dev.grainline.processor.resolve.metrics;

import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.processor.model.FactRows;
import java.util.Map;

/** A fact, with the metrics that aggregate it by their names. */
record ReadFact(Fact fact, Map<String, Metric> metrics, FactRows rows) {}
