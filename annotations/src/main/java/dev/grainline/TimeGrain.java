package dev.grainline;

/** The periods of a calendar, the shortest first. */
public enum TimeGrain {
  /** A day. */
  DAY,
  /** Seven days. */
  WEEK,
  /** A month. */
  MONTH,
  /** Three months. */
  QUARTER,
  /** Twelve months. */
  YEAR
}
