package dev.grainline.internal.metrics;

import dev.grainline.TimeGrain;
import dev.grainline.internal.names.TableName;
import java.util.Map;

/**
 * A table that holds metrics of all their facts' rows. Each map gives names of its columns.
 *
 * @param dimensions for each of its facts, by that fact's path
 */
public record StoredMart(
    TableName table,
    Map<String, Map<String, String>> dimensions,
    Map<TimeGrain, String> periods,
    Map<String, String> metrics,
    boolean hasBalance) {}
