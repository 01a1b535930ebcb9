package dev.grainline.processor.grain;

/**
 * A reason why an aggregate may give a wrong number.
 *
 * @param about in words, what the value is or where it lives
 */
public record Objection(Ground ground, String about) {
  /** The gravest first. */
  public enum Ground {
    REPEATED,
    NON_ADDITIVE,
    BALANCE,
    MIXED_UNITS,
    SUBTOTALS,
    VERSIONS,
    DISTINCT_AS_CURE,
    POSSIBLY_REPEATED,
    POSSIBLY_NON_ADDITIVE,
    UNWEIGHTED
  }
}
