package dev.grainline.processor.model;

/** What kind of number a value is, as far as adding it up goes. */
public enum Additivity {
  /** An amount of something. Multiplying by one gives an amount at its grain. */
  QUANTITY(""),
  /** A sum or a count. */
  TOTAL(""),
  /** Says which case a row is, not how much: its sum counts rows, and it weighs nothing. */
  FLAG(""),
  AVERAGE("an average"),
  RATIO("a ratio"),
  RATIO_OF_TOTALS("a ratio"),
  STATISTIC("a statistic"),
  RUNNING_TOTAL("a running total"),
  MERGED("a value that DISTINCT or GROUP BY has merged with others that are equal");

  private final String words;

  Additivity(String words) {
    this.words = words;
  }

  /** What a message calls a value that has no sum. */
  public String words() {
    return words;
  }

  public boolean addsUp() {
    return this == QUANTITY || this == TOTAL || this == FLAG;
  }

  /** Whether it is so much per something, which times that something is an amount again. */
  public boolean isPerUnit() {
    return !addsUp() && this != RUNNING_TOTAL && this != STATISTIC;
  }

  /** Whether it stands for a group of rows, and has lost how many they were. */
  public boolean hidesItsWeight() {
    return this == AVERAGE || this == RATIO_OF_TOTALS || this == STATISTIC;
  }
}
