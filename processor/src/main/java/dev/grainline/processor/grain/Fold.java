package dev.grainline.processor.grain;

/** How an aggregate takes in a value that occurs several times. */
public enum Fold {
  /** It makes no difference, as to a maximum. */
  IGNORING,
  SUM,
  /** Gives the value itself if all rows have the same. */
  AVERAGE,
  /** Counts or lists the rows that have a value, whatever it is. */
  TALLY,
  /** Weighs each different value once. */
  DISTINCT,
  /** Any other way. */
  WEIGHING
}
