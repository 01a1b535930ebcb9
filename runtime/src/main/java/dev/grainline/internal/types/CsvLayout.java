package dev.grainline.internal.types;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How the lines of a CSV file are cut into cells.
 *
 * @param delimiter empty to take whichever of the usual ones each file's header has
 * @param quote one character, {@code none}, or empty for a double quote that may also be a slip
 */
public record CsvLayout(
    String encoding,
    String delimiter,
    String quote,
    int skipTop,
    int skipBottom,
    boolean shortRows) {
  public static final String NO_QUOTE = "none";
  public static final CsvLayout USUAL = new CsvLayout("", "", "", 0, 0, false);

  /** The option that cannot be used, and why. */
  public Optional<Map.Entry<String, String>> fault() {
    if (!encoding.matches("[\\w.:-]*")) {
      return Optional.of(Map.entry("encoding", "is the name of one, such as latin-1 or utf-16"));
    }
    if (delimiter.matches("(?s).*[\\r\\n].*") || delimiter.contains(quoteCharacter())) {
      return Optional.of(Map.entry("delimiter", "holds neither a line end nor the quote"));
    }
    if (!quote.matches("|" + NO_QUOTE + "|[^\\s,;|\\p{Alnum}]")) {
      return Optional.of(Map.entry("quote", "is one mark, such as ', or \"none\""));
    }
    return skipTop < 0 || skipBottom < 0
        ? Optional.of(
            Map.entry(
                skipTop < 0 ? "skipTop" : "skipBottom", "counts lines, so it cannot be negative"))
        : Optional.empty();
  }

  /** For {@code none}, a character that Unicode keeps out of all text. */
  public String quoteCharacter() {
    return quote.isEmpty() ? "\"" : quote.equals(NO_QUOTE) ? "\uFDD1" : quote;
  }

  /** By DuckDB's name, where Java has another. */
  public String engineEncoding() {
    String name = encoding.toLowerCase(Locale.ROOT);
    return name.matches("|utf-?8")
        ? "utf-8"
        : name.matches("latin-?1|iso[-_]?8859[-_]1")
            ? "latin-1"
            : name.matches("utf-?16(-?le)?") ? "utf-16" : encoding;
  }
}
