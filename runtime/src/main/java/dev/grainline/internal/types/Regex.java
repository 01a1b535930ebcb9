package dev.grainline.internal.types;

/**
 * A regular expression in the subset that all engines read alike. Invisible characters are written
 * as a backslash, {@code u} and four hex digits.
 */
public record Regex(String text) {
  /** A number as {@code BigDecimal} reads it, in ASCII digits. */
  public static final Regex NUMBER =
      new Regex("[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?0*[0-9]{1,9})?");
}
