package dev.grainline.internal.planner;

import static java.util.Objects.requireNonNull;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.types.ColumnType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dimension as all the facts of a request have it.
 *
 * @param grain if it is a period
 * @param byFact what each fact reads for it; of a period, the fact's time
 */
public record Attribute(
    String name, ColumnType type, @Nullable TimeGrain grain, Map<String, Dimension> byFact) {
  public Dimension of(Fact fact) {
    return requireNonNull(byFact.get(fact.record()));
  }

  boolean isOfTime(Fact fact) {
    return grain != null || of(fact).followsTime();
  }
}
