package dev.grainline.processor.lower;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.format.Fingerprint;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words of which the names of routines are made. */
final class RoutineNames {
  private static final int MOST_LETTERS = 24;

  private RoutineNames() {}

  /** The same for types that an engine holds alike: an enum is text, and a document JSON. */
  static String of(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return of(list.element()) + "_list";
    }
    if (type instanceof ColumnType.Native own) {
      return "sql_" + like(own.sql());
    }
    if (type == ColumnType.Scalar.TIME) {
      // A target has a macro of its own by the shorter name.
      return "time_of_day";
    }
    if (type instanceof ColumnType.Decimal decimal) {
      return "decimal_" + decimal.precision() + "_" + decimal.scale();
    }
    return type.isText()
        ? "text"
        : type.isJson() ? "json" : ((ColumnType.Scalar) type).name().toLowerCase(Locale.ROOT);
  }

  static String in(@Nullable String zone) {
    return zone == null ? "" : "_in_" + words(zone.replace("+", "_plus_").replace("-", "_minus_"));
  }

  /** For any text of the user's: some of its words, and a digest that tells it from all others. */
  static String like(String text) {
    String words = words(text);
    return (words.isEmpty() ? "" : words.substring(0, Math.min(words.length(), MOST_LETTERS)) + "_")
        + Fingerprint.sha256(text).substring(0, 8);
  }

  private static String words(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip().replace(' ', '_');
  }
}
