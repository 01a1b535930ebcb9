package dev.grainline.processor.model;

import java.util.Locale;

/** A span that a date is truncated to, shortest first. */
public enum Period {
  DAY,
  WEEK,
  MONTH,
  QUARTER,
  YEAR;

  public String lowerName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
