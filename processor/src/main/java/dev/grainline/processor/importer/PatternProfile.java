package dev.grainline.processor.importer;

import dev.grainline.processor.literal.NumberPatterns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the number patterns that fit all the texts of a column. */
final class PatternProfile {
  private static final String SPACE = "[ \\u00A0\\u2009\\u202F]";

  /** The text before the digits, the digits, and the text after them. 007 is no number. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "([-\u2212(]?(?:\\p{Sc}"
              + SPACE
              + "*+[-\u2212(]?)?)"
              + "((?!0[0-9])[0-9](?:[0-9.,'\u2019"
              + SPACE
              + "]{0,60}[0-9])?)"
              + "([-)]?(?:"
              + SPACE
              + "*+\\p{Sc}[-)]?)?)");

  /** Stands for the digits in the shape of a text. */
  private static final String DIGITS = "N";

  private static final int MOST_SHAPES = 4;

  /** The simplest first, so that a pattern has no mark that the texts lack. */
  private static final List<Style> STYLES =
      Stream.of("0.", "#,##0.", "#,##,##0.", "# ##0.", "#'##0.", "0,", "#.##0,", "# ##0,", "#'##0,")
          .map(Style::of)
          .toList();

  /** A pattern, and the most digits that it finds on either side of the decimal mark. */
  record PatternFit(String pattern, int wholeDigits, int scale) {}

  private record Style(String whole, char decimalMark, Pattern digits) {
    static Style of(String start) {
      int mark = start.length() - 1;
      String regex = NumberPatterns.find(start + "#".repeat(38)).orElseThrow().positive().text();
      return new Style(start.substring(0, mark), start.charAt(mark), Pattern.compile(regex));
    }
  }

  private record DigitCounts(int wholeDigits, int scale) {
    DigitCounts with(String digits, char decimalMark) {
      int mark = digits.indexOf(decimalMark);
      String whole = mark < 0 ? digits : digits.substring(0, mark);
      return new DigitCounts(
          Math.max(wholeDigits, (int) whole.chars().filter(Character::isDigit).count()),
          Math.max(scale, mark < 0 ? 0 : digits.length() - mark - 1));
    }
  }

  private final Map<Style, DigitCounts> fitting = new LinkedHashMap<>();

  /** The first spelling of each shape, by the shape without its spaces. */
  private final Map<String, String> shapes = new LinkedHashMap<>();

  PatternProfile() {
    STYLES.forEach(style -> fitting.put(style, new DigitCounts(0, 0)));
  }

  void add(String text) {
    if (fitting.isEmpty()) {
      return;
    }
    Matcher number = NUMBER.matcher(text);
    if (!number.matches() || shapes.size() > MOST_SHAPES) {
      fitting.clear();
      return;
    }
    String shape = (number.group(1) + DIGITS + number.group(3)).replace('\u2212', '-');
    shapes.computeIfAbsent(shape.replaceAll(SPACE, ""), bare -> shape.replaceAll(SPACE + "+", " "));
    String digits = number.group(2);
    fitting.keySet().removeIf(style -> !style.digits().matcher(digits).matches());
    fitting.replaceAll((style, size) -> size.with(digits, style.decimalMark()));
  }

  /** One for each meaning that the texts can have. */
  List<PatternFit> readings() {
    Map<Character, PatternFit> byDecimalMark = new LinkedHashMap<>();
    fitting.forEach(
        (style, size) ->
            shape()
                .map(shape -> shape.replace(DIGITS, digits(style, size.scale())))
                .filter(pattern -> NumberPatterns.find(pattern).isPresent())
                .ifPresent(
                    pattern ->
                        byDecimalMark.putIfAbsent(
                            size.scale() == 0 ? ' ' : style.decimalMark(),
                            new PatternFit(pattern, size.wholeDigits(), size.scale()))));
    // Without a mark or a currency, (1) and 1- may as well be labels.
    return byDecimalMark.values().stream()
        .filter(reading -> !reading.pattern().matches("[-0;()]+"))
        .toList();
  }

  private static String digits(Style style, int scale) {
    return scale == 0
        ? style.whole()
        : style.whole() + style.decimalMark() + "00" + "#".repeat(Math.max(scale - 2, 0));
  }

  private Optional<String> shape() {
    if (shapes.keySet().stream().map(PatternProfile::unsigned).distinct().count() != 1) {
      return Optional.empty();
    }
    String positive = unsigned(shapes.values().iterator().next());
    List<String> negatives =
        shapes.values().stream().filter(shape -> !shape.equals(unsigned(shape))).toList();
    List<String> signs =
        negatives.stream().map(shape -> shape.replaceAll("[\\p{Sc} ]", "")).toList();
    if (signs.stream().allMatch("-N"::equals)) {
      return Optional.of(positive);
    }
    return signs.equals(List.of("(N)")) || signs.equals(List.of("N-"))
        ? Optional.of(positive + ";" + negatives.get(0))
        : Optional.empty();
  }

  private static String unsigned(String shape) {
    return shape.replaceAll("[-()]", "");
  }
}
