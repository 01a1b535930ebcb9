package dev.grainline.internal.planner;

/** How a condition tests a value. */
public enum Comparing {
  IN,
  /** NULL passes. */
  NOT_IN,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  IS_NULL,
  IS_NOT_NULL,
  LIKE,
  LIKE_ANY_CASE,
  CONTAINS;

  boolean needsText() {
    return this == LIKE || this == LIKE_ANY_CASE || this == CONTAINS;
  }
}
