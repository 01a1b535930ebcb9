package dev.grainline.internal.metrics;

import java.util.Optional;

/** What kind of aggregate a metric is. */
public enum Nature {
  SUM,
  COUNT,
  /** Counts every row of the fact, and so tells where it has any. */
  ROW_COUNT,
  DISTINCT_COUNT,
  MIN,
  MAX,
  OTHER;

  public boolean isZeroForNone() {
    return addsUp() || this == DISTINCT_COUNT;
  }

  public boolean addsUp() {
    return this == SUM || this == COUNT || this == ROW_COUNT;
  }

  Optional<String> rollUp() {
    return addsUp()
        ? Optional.of("SUM")
        : this == MIN || this == MAX ? Optional.of(name()) : Optional.empty();
  }
}
