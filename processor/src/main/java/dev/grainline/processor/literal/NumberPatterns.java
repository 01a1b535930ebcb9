package dev.grainline.processor.literal;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.types.Regex;
import dev.grainline.processor.model.NumberFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads number patterns, whose marks are those of the text and belong to no locale. */
public final class NumberPatterns {
  /** Nobody can tell these apart by sight, and programs differ in which they write. */
  private static final String SPACE = "[ \\u00A0\\u2009\\u202F]";

  private static final String APOSTROPHE = "['\u2019]";
  private static final String MINUS = "[\\-\u2212]";
  private static final Pattern MARK = Pattern.compile("[.,]|" + SPACE + "|" + APOSTROPHE);
  private static final Pattern DIGITS = Pattern.compile("[#0]++(?:(?:" + MARK + ")[#0]++)*+");
  private static final Pattern TEXT =
      Pattern.compile(
          "[\\p{L}\\p{M}\\p{Sc}./\u00B0\u00B2\u00B3+()&&[^\u00A4]]|" + MINUS + "|" + SPACE);
  private static final Pattern NEGATIVE_SIGN = Pattern.compile("[()]|" + MINUS);
  private static final int LONGEST = 100;

  /** The pattern of the positive or of the negative numbers. */
  private record SignedForm(String prefix, String digits, String suffix) {
    String withoutSpaces() {
      return (prefix + "0" + suffix).replaceAll(SPACE, "").replaceAll(MINUS, "-");
    }

    Regex around(String number) {
      return new Regex(literal(prefix) + number + literal(suffix));
    }
  }

  private record Digits(String regex, char decimalMark) {}

  private NumberPatterns() {}

  /** Empty if it is no pattern. */
  public static Optional<NumberFormat> find(String pattern) {
    try {
      return Optional.of(of(pattern));
    } catch (Unusable refusal) {
      return Optional.empty();
    }
  }

  public static NumberFormat of(String pattern) throws Unusable {
    if (pattern.length() > LONGEST) {
      throw new Unusable("it is longer than " + LONGEST + " characters");
    }
    String[] forms = pattern.split(";", -1);
    if (forms.length > 2) {
      throw new Unusable(
          "it has more than two forms. Write one for positive numbers and one for negative ones, as"
              + " in 0.00;(0.00)");
    }
    SignedForm positive = form(forms[0]);
    if (NEGATIVE_SIGN.matcher(forms[0]).find()) {
      throw new Unusable(
          "its first form is that of positive numbers. Write the negative one after a semicolon: "
              + NEGATIVE_SIGN.matcher(forms[0]).replaceAll("").strip()
              + ";"
              + forms[0]);
    }
    // In Rs.50, the point may end the word.
    Digits digits = digits(positive.digits(), !pattern.matches("(?s).*\\p{L}.*"));
    String number = "(" + digits.regex() + ")";
    if (forms.length == 1) {
      return new NumberFormat(
          pattern,
          new Regex(
              "(?:"
                  + signed("\\+", positive)
                  + "|"
                  + literal(positive.prefix())
                  + ")"
                  + number
                  + literal(positive.suffix())),
          new Regex("(?:" + signed(MINUS, positive) + ")" + number + literal(positive.suffix())),
          digits.decimalMark());
    }
    SignedForm negative = form(forms[1]);
    if (!negative.digits().equals(positive.digits())) {
      throw new Unusable(
          "its two forms differ in their digits. Write " + positive.digits() + " in both");
    }
    if (negative.withoutSpaces().equals(positive.withoutSpaces())) {
      throw new Unusable(
          "nothing tells its negative form from its positive one. Add a sign, as in 0.00;0.00-");
    }
    return new NumberFormat(
        pattern, positive.around(number), negative.around(number), digits.decimalMark());
  }

  /** A sign stands before the prefix or after it. */
  private static String signed(String sign, SignedForm form) {
    String prefix = literal(form.prefix());
    return prefix.isEmpty() ? sign : sign + prefix + "|" + prefix + sign;
  }

  private static SignedForm form(String text) throws Unusable {
    Matcher digits = DIGITS.matcher(text);
    if (!digits.find() || text.matches("(?s).*[1-9].*")) {
      throw new Unusable("it needs # or 0 for each digit, as in #,##0.00 or #.##0,00");
    }
    SignedForm form =
        new SignedForm(
            text.substring(0, digits.start()), digits.group(), text.substring(digits.end()));
    boolean endsWord =
        form.prefix().matches("(?s).*\\p{L}\\.") && MARK.matcher(form.digits()).find();
    if (form.prefix().matches("(?s).*[.,]") && !endsWord) {
      throw new Unusable("it starts its digits with a mark. Write a digit first, as in #.00");
    }
    String stray = TEXT.matcher(form.prefix() + form.suffix()).replaceAll("");
    if (!stray.isEmpty()) {
      throw new Unusable(
          switch (stray.charAt(0)) {
            case '%', '\u2030' ->
                "12% may mean 12 or 0.12. Remove the sign with @Sql, and leave it out of the"
                    + " pattern";
            case '#', '0' ->
                "it has digits in two places. Only one mark stands between digits, and a number"
                    + " with an exponent needs no pattern";
            case '\'', '"' -> "text around the digits takes no quotes. Leave them out";
            case '\u00A4' -> "it names no currency. Write the sign that the text has";
            default ->
                "only letters, currency signs, spaces and signs can stand around the digits. Remove"
                    + " other text with @Sql";
          });
    }
    return form;
  }

  private static Digits digits(String digits, boolean mayStartWithMark) throws Unusable {
    List<String> runs = List.of(MARK.split(digits, -1));
    List<String> marks =
        MARK.matcher(digits)
            .results()
            .map(MatchResult::group)
            .map(NumberPatterns::markRegex)
            .toList();
    if (marks.isEmpty()) {
      return new Digits("[0-9]+", '.');
    }
    String last = runs.get(marks.size());
    char lastMark = digits.charAt(digits.length() - last.length() - 1);
    boolean hasDecimals =
        (lastMark == '.' || lastMark == ',')
            && (marks.size() == 1
                ? marksDecimals(runs.get(0), lastMark, last)
                : digits.indexOf(lastMark) == digits.lastIndexOf(lastMark));
    List<String> groups = hasDecimals ? runs.subList(0, marks.size()) : runs;
    String whole = whole(groups, marks.subList(0, groups.size() - 1));
    if (!hasDecimals) {
      return new Digits(whole, lastMark == '.' ? ',' : '.');
    }
    if (!last.matches("0*#*")) {
      throw new Unusable(
          "its last mark is that of the decimals, where no 0 follows a #. Write #,##0.00 or"
              + " #.##0,00");
    }
    String fraction = marks.get(marks.size() - 1) + "[0-9]{1," + last.length() + "}";
    boolean bare = mayStartWithMark && groups.stream().noneMatch(group -> group.contains("0"));
    return new Digits(
        "(?:" + whole + ")(?:" + fraction + ")?" + (bare ? "|" + fraction : ""), lastMark);
  }

  /** Of a pattern's only mark. Zeros stand next to the decimal mark, and each # further out. */
  private static boolean marksDecimals(String before, char mark, String after) throws Unusable {
    if (after.contains("#0")) {
      return false;
    }
    if (after.length() < 3 || (before + after).contains("0#") || after.startsWith("0000")) {
      return true;
    }
    throw new Unusable(
        "the %s may mark thousands or decimals. Write #%s##0 for thousands, or 0%2$s%s for decimals"
            .formatted(mark == '.' ? "point" : "comma", mark, "#".repeat(after.length())));
  }

  private static String whole(List<String> groups, List<String> marks) throws Unusable {
    if (marks.isEmpty()) {
      return "[0-9]+";
    }
    if (marks.stream().distinct().count() > 1) {
      throw new Unusable(
          "it needs one kind of mark between groups, and then a point or a comma before the"
              + " decimals, as in #,##0.00 or #.##0,00");
    }
    List<Integer> inner =
        groups.subList(1, marks.size()).stream().map(String::length).distinct().toList();
    int size = inner.equals(List.of(2)) ? 2 : 3;
    if (groups.get(marks.size()).length() != 3 || inner.stream().anyMatch(each -> each != size)) {
      throw new Unusable(
          "groups have three digits, as in #,##0, or two before the last, as in #,##,##0");
    }
    String mark = marks.get(0);
    return "[0-9]+|[1-9][0-9]{0,"
        + (size - 1)
        + "}(?:"
        + mark
        + "[0-9]{"
        + size
        + "})*"
        + mark
        + "[0-9]{3}";
  }

  private static String markRegex(String mark) {
    return Stream.of(SPACE, APOSTROPHE)
        .filter(mark::matches)
        .findFirst()
        .orElse(PortableRegex.quote(mark));
  }

  private static String literal(String text) {
    return text.replaceAll(SPACE + "+", " ")
        .codePoints()
        .mapToObj(Character::toString)
        .map(
            each ->
                each.equals(" ")
                    ? SPACE + "*"
                    : each.matches(MINUS) ? MINUS : PortableRegex.quote(each))
        .collect(joining());
  }
}
