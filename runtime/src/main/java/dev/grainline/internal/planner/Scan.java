package dev.grainline.internal.planner;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.types.Literal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One grouped reading of a fact.
 *
 * @param filteredBy the metric whose own filter it applies; empty for none
 * @param keys the names of the dimensions that it groups by, other than periods
 * @param periods for each of the request's grains that it keeps, the one that it groups by
 * @param spanning if it joins each row to all the periods whose frame holds it, that frame
 */
record Scan(
    String fact,
    Definition.@Nullable LastRow balance,
    String filteredBy,
    List<String> keys,
    Map<TimeGrain, TimeGrain> periods,
    List<Condition<Literal>> conditions,
    @Nullable Frame spanning) {}
