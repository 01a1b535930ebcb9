package dev.grainline.processor.lower;

/** Which of a model's rows a query gives. */
public enum Slice {
  /** Those of the model itself; of the interval, if it has one. */
  KEPT,
  /** Those in quarantine. */
  REJECTED,
  /** Those that would be kept, but have no time to be loaded by. */
  UNTIMED
}
