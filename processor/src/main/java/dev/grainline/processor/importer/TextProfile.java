package dev.grainline.processor.importer;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.ColumnType.Scalar;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the type of a column from all its texts. It takes only forms that have one meaning, and
 * that a file's view converts; 007 and 01/02/2024 stay text.
 */
final class TextProfile {
  private static final String DAY = "(?!0000)[0-9]{4}-[0-9]{2}-[0-9]{2}";
  private static final String TIME =
      "[T ](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,9})?)?";
  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "#n/a", "null", "none", "nan", "\\n", "-");
  private static final int LONG_DIGITS = 18;
  private static final int DOUBLE_DIGITS = 17;

  /** More decimals than this are a measurement's, not an amount's. */
  private static final int AMOUNT_SCALE = 6;

  /** With more texts of no form than this, a column is text and needs no more study. */
  private static final int MOST_STRAYS = 20;

  /** What a text looks like; the first that fits. */
  private enum Appearance {
    BOOLEAN("(?i)true|false"),
    WHOLE("-?(?:0|[1-9][0-9]{0,37})"),
    THOUSANDS_OR_FRACTION("-?[1-9][0-9]{0,2}\\.[0-9]{3}"),
    FRACTION("-?(?:0|[1-9][0-9]{0,37})\\.[0-9]{1,38}"),
    EXPONENT("-?[0-9](?:\\.[0-9]{1,20}[eE][+-]?|[eE][+-])[0-2]?[0-9]{1,2}"),
    DATE(DAY),
    WALL_CLOCK(DAY + TIME),
    INSTANT(DAY + TIME + "(?:Z|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)"),
    UUID("[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"),
    LOCAL_DATE("[0-9]{1,4}([./-])(?:[0-9]{1,2}|[A-Za-z]{3})\\1[0-9]{1,4}(?:[ T][0-9].{3,30})?"),
    LOCAL_NUMBER(
        "(?=.*[^0-9])[-\u2212(]?\\p{Sc}?\\h{0,9}[-\u2212(]?[0-9](?:[0-9.,'\u2019]|\\h(?=[0-9]{3})){0,60}[-)]?\\h?[\\p{Sc}%]?[-)]?"),
    OTHER("(?s).*");

    private final Pattern pattern;

    Appearance(String regex) {
      this.pattern = Pattern.compile(regex);
    }
  }

  private static final Set<Appearance> NUMBERS =
      EnumSet.range(Appearance.WHOLE, Appearance.EXPONENT);
  private static final Set<Appearance> DATES =
      EnumSet.of(Appearance.DATE, Appearance.WALL_CLOCK, Appearance.INSTANT, Appearance.LOCAL_DATE);
  private static final Pattern PADDED = Pattern.compile("(?s)[ \\t\\u00A0]*+(.*?)[ \\t\\u00A0]*");

  private final Map<Appearance, String> examples = new EnumMap<>(Appearance.class);
  private final SortedSet<String> missing = new TreeSet<>();
  private final PatternProfile patterns = new PatternProfile();
  private long values;
  private int others;
  private boolean padded;
  private long paddedValues;
  private int wholeDigits;
  private int scale;
  private int significant;

  void add(String raw) {
    if (others > MOST_STRAYS) {
      return;
    }
    Matcher inner = PADDED.matcher(raw);
    String text = inner.matches() ? inner.group(1) : raw;
    padded |= text.length() < raw.length();
    if (MISSING.contains(text.toLowerCase(Locale.ROOT))) {
      missing.add(text);
      return;
    }
    Appearance form = form(text);
    examples.putIfAbsent(form, text);
    patterns.add(text);
    values++;
    paddedValues += text.length() < raw.length() ? 1 : 0;
    others += form == Appearance.OTHER ? 1 : 0;
    if (NUMBERS.contains(form)) {
      BigDecimal number = new BigDecimal(text);
      wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
      scale = Math.max(scale, number.scale());
      significant = Math.max(significant, number.stripTrailingZeros().precision());
    }
  }

  private static Appearance form(String text) {
    Appearance form =
        Stream.of(Appearance.values())
            .filter(known -> known.pattern.matcher(text).matches())
            .findFirst()
            .orElseThrow();
    return DATES.contains(form) && form != Appearance.LOCAL_DATE && !startsWithDay(text)
        ? Appearance.LOCAL_DATE
        : form;
  }

  private static boolean startsWithDay(String text) {
    try {
      return LocalDate.parse(text.substring(0, "yyyy-mm-dd".length())).getYear() > 0;
    } catch (DateTimeException e) {
      return false;
    }
  }

  boolean isEmpty() {
    return values == 0 && missing.isEmpty();
  }

  /**
   * For a cell of a sheet, which may be anything. Spaces around most texts are the file's layout,
   * as after ", ". Around a few, they may be data.
   */
  FoundField.Content ofCells() {
    FoundField.Content content = ofTrimmedCells();
    if (paddedValues * 2 <= values) {
      return content;
    }
    if (content instanceof FoundField.AsText text) {
      return new FoundField.AsText(text.note(), true);
    }
    // An empty cell is NULL, and so is one that holds only the layout.
    List<String> blank = missing.contains("") ? List.of("") : List.of();
    return content.equals(FoundField.TEXT)
        ? new FoundField.Cleaned(Scalar.TEXT, true, blank, "")
        : content;
  }

  private FoundField.Content ofTrimmedCells() {
    if (others > 0 && others <= MOST_STRAYS && others * 3L < values) {
      return new FoundField.AsText(
          ("holds \"%s\" among numbers or dates, so it is a String. Correct the file, or give it"
                  + " its type and a @NullIf.")
              .formatted(examples.get(Appearance.OTHER)));
    }
    if (examples.containsKey(Appearance.THOUSANDS_OR_FRACTION)
        && wholeDigits <= 3
        && only(EnumSet.of(Appearance.THOUSANDS_OR_FRACTION, Appearance.WHOLE))) {
      return new FoundField.AsText(
          ("holds %s, where the point may mark thousands, so it is a String. If it marks decimals,"
                  + " make it a BigDecimal with @Decimal; if thousands, a Long with"
                  + " @NumberPattern(\"#.##0\").")
              .formatted(examples.get(Appearance.THOUSANDS_OR_FRACTION)));
    }
    return number()
        .or(() -> only(Set.of(Appearance.BOOLEAN)) ? Optional.of(Scalar.BOOLEAN) : Optional.empty())
        .map(this::cleaned)
        .or(this::patterned)
        .orElseGet(this::ofStrings);
  }

  private Optional<FoundField.Content> patterned() {
    List<PatternProfile.PatternFit> readings = patterns.readings();
    if (readings.isEmpty() || !examples.containsKey(Appearance.LOCAL_NUMBER)) {
      return Optional.empty();
    }
    if (readings.size() > 1) {
      return Optional.of(
          new FoundField.AsText(
              "holds %s, where a mark may stand for thousands or decimals, so it is a String. Give it its type, and %s."
                  .formatted(
                      examples.get(Appearance.LOCAL_NUMBER),
                      readings.stream()
                          .map(reading -> "@NumberPattern(\"" + reading.pattern() + "\")")
                          .collect(joining(" or ")))));
    }
    PatternProfile.PatternFit only = readings.get(0);
    return exact(only.wholeDigits(), only.scale())
        .map(type -> new FoundField.Cleaned(type, padded, List.copyOf(missing), only.pattern()));
  }

  /** For JSON's numbers. */
  FoundField.Content ofNumbers() {
    return number().<FoundField.Content>map(FoundField.Plain::new).orElse(FoundField.TEXT);
  }

  /** For JSON's strings, which are not numbers even where they look like them. */
  FoundField.Content ofStrings() {
    if (only(Set.of(Appearance.DATE))) {
      return cleaned(Scalar.DATE);
    } else if (only(Set.of(Appearance.DATE, Appearance.WALL_CLOCK))) {
      return cleaned(Scalar.WALL_CLOCK);
    } else if (only(Set.of(Appearance.INSTANT))) {
      return cleaned(Scalar.INSTANT);
    } else if (only(Set.of(Appearance.UUID))) {
      return cleaned(Scalar.UUID);
    } else if (only(DATES)) {
      return new FoundField.AsText(
          ("holds dates such as %s, which are not all ISO 8601 of one kind, so it is a String. Give"
                  + " it its type, and a @DatePattern or @InZone.")
              .formatted(
                  examples.getOrDefault(Appearance.LOCAL_DATE, examples.get(Appearance.INSTANT))));
    } else if (examples.containsKey(Appearance.LOCAL_NUMBER)
        && examples.keySet().stream()
            .allMatch(form -> form == Appearance.LOCAL_NUMBER || NUMBERS.contains(form))) {
      return new FoundField.AsText(
          "holds %s, which is no plain number, so it is a String. Convert it in a model, with @NumberPattern or @Sql."
              .formatted(examples.get(Appearance.LOCAL_NUMBER)));
    }
    return FoundField.TEXT;
  }

  private Optional<ColumnType> number() {
    if (!only(NUMBERS)) {
      return Optional.empty();
    }

    if (significant <= DOUBLE_DIGITS
        && (scale > AMOUNT_SCALE || examples.containsKey(Appearance.EXPONENT))) {
      return Optional.of(Scalar.DOUBLE);
    }
    return examples.containsKey(Appearance.EXPONENT) ? Optional.empty() : exact(wholeDigits, scale);
  }

  /** With room for later files: 18 or 38 digits, and at least two decimals. */
  private static Optional<ColumnType> exact(int wholeDigits, int scale) {
    if (scale == 0 && wholeDigits <= LONG_DIGITS) {
      return Optional.of(Scalar.LONG);
    }
    int decimals = scale == 0 ? 0 : Math.max(scale, 2);
    return Stream.of(LONG_DIGITS, ColumnType.Decimal.MAX_PRECISION)
        .filter(digits -> wholeDigits + decimals <= digits)
        .<ColumnType>map(digits -> new ColumnType.Decimal(digits, decimals))
        .findFirst();
  }

  private boolean only(Set<Appearance> forms) {
    return !examples.isEmpty() && forms.containsAll(examples.keySet());
  }

  private FoundField.Content cleaned(ColumnType type) {
    return padded || !missing.isEmpty()
        ? new FoundField.Cleaned(type, padded, List.copyOf(missing), "")
        : new FoundField.Plain(type);
  }
}
