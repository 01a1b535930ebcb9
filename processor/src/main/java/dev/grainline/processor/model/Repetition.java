package dev.grainline.processor.model;

/** How one thing comes to be in several rows, the gravest first. */
public enum Repetition {
  /** A join or an unnest copies the value as it is. */
  COPY,
  /** A distinct count counts it in each group that it occurs in. */
  DISTINCT_COUNT,
  /** A running total holds it again in each later row. */
  RUNNING_TOTAL,
  /** A balance holds it again at each later time. */
  BALANCE,
  /** A history has it once in each version of its key. */
  VERSION,
  /** The value went through something that may or may not copy it. */
  POSSIBLE_COPY
}
