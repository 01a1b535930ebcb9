package dev.grainline.processor.literal;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import dev.grainline.processor.model.DateFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the subset of {@code DateTimeFormatter} patterns that every engine can parse. */
public final class DatePatterns {
  private static final Pattern PIECE =
      Pattern.compile("([A-Za-z])\\1*+|'((?:[^']|'')*+)'|(.)", Pattern.DOTALL);
  private static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");
  private static final String SUPPORTED =
      "yyyy uuuu yy M MM MMM MMMM d dd H HH h hh a m mm s ss S to SSSSSS, X XX XXX Z";

  /** In a pattern's shape, {@code ?} is a number of varying length and {@code 9} another digit. */
  private static final Pattern AMBIGUOUS = Pattern.compile("\\?9*+\\?");

  private record Piece(DateFormat.DateField part, String regex) {}

  private DatePatterns() {}

  public static DateFormat of(String pattern, ColumnType target) throws Unusable {
    StringBuilder regex = new StringBuilder();
    List<DateFormat.DateField> parts = new ArrayList<>();
    StringBuilder shape = new StringBuilder();
    Matcher piece = PIECE.matcher(pattern);
    while (piece.find()) {
      shape.append(shape(piece.group()));
      if (piece.group(1) != null) {
        Piece field = field(piece.group());
        parts.add(field.part());
        regex.append('(').append(field.regex()).append(')');
      } else if (piece.group(2) != null) {
        regex.append(
            PortableRegex.quote(
                piece.group(2).isEmpty() ? "'" : piece.group(2).replace("''", "'")));
      } else if ("'[]{}#".contains(piece.group(3))) {
        throw new Unusable(
            piece.group(3).equals("'")
                ? "a quote is never closed"
                : "optional sections are not supported; quote "
                    + piece.group(3)
                    + " if it is text");
      } else {
        regex.append(PortableRegex.quote(piece.group(3)));
      }
    }
    checkComplete(parts, target);
    if (AMBIGUOUS.matcher(shape).find()) {
      throw new Unusable(
          "two numbers of varying length have nothing between them, so 111 could be 1 and 11, or 11"
              + " and 1. Double their letters, as in MMdd");
    }
    return new DateFormat(pattern, new Regex(regex.toString()), parts);
  }

  private static String shape(String piece) {
    if (piece.matches("[MdHhms]")) {
      return "?";
    }
    if (piece.matches("X+|Z+")) {
      return piece.equals("X") ? "+?" : "+9";
    }
    return piece.matches("[yuSdHhms]+|MM|[0-9]|'[0-9]+'") ? "9" : " ";
  }

  private static void checkComplete(List<DateFormat.DateField> parts, ColumnType target)
      throws Unusable {
    int years = count(parts, DateFormat.DateField.YEAR, DateFormat.DateField.YEAR_OF_CENTURY);
    int months = count(parts, DateFormat.DateField.MONTH, DateFormat.DateField.MONTH_NAME);
    int hours = count(parts, DateFormat.DateField.HOUR, DateFormat.DateField.CLOCK_HOUR);
    if (Set.copyOf(parts).size() < parts.size() || years > 1 || months > 1 || hours > 1) {
      throw new Unusable("it gives a field twice. MM is the month and mm the minute");
    }
    if (years == 0 || months == 0 || !parts.contains(DateFormat.DateField.DAY)) {
      throw new Unusable("it needs a year (yyyy), a month (MM) and a day (dd)");
    }
    if (parts.contains(DateFormat.DateField.CLOCK_HOUR)
        != parts.contains(DateFormat.DateField.HALF_DAY)) {
      throw new Unusable(
          "h is the hour from 1 to 12 and goes with a (AM or PM). H is the hour from 0 to 23");
    }
    boolean gap =
        (hours == 0 && count(parts, DateFormat.DateField.MINUTE, DateFormat.DateField.OFFSET) > 0)
            || (parts.contains(DateFormat.DateField.SECOND)
                && !parts.contains(DateFormat.DateField.MINUTE))
            || (parts.contains(DateFormat.DateField.FRACTION)
                && !parts.contains(DateFormat.DateField.SECOND));
    if (gap) {
      throw new Unusable("a part of the time needs all larger parts");
    }
    if (target == ColumnType.Scalar.WALL_CLOCK && parts.contains(DateFormat.DateField.OFFSET)) {
      throw new Unusable("a LocalDateTime would drop the offset. Use Instant");
    }
    if (target == ColumnType.Scalar.DATE && hours > 0) {
      throw new Unusable("a LocalDate would drop the time. Use LocalDateTime or Instant");
    }
  }

  private static int count(
      List<DateFormat.DateField> parts, DateFormat.DateField one, DateFormat.DateField other) {
    return Collections.frequency(parts, one) + Collections.frequency(parts, other);
  }

  private static Piece field(String letters) throws Unusable {
    String zero = letters.length() == 1 ? "0?" : "0";
    return switch (letters) {
      case "yyyy", "uuuu", "y", "u" -> new Piece(DateFormat.DateField.YEAR, "[0-9]{4}");
      case "yy", "uu" -> new Piece(DateFormat.DateField.YEAR_OF_CENTURY, "[0-9]{2}");
      case "M", "MM" -> new Piece(DateFormat.DateField.MONTH, "1[0-2]|" + zero + "[1-9]");
      case "MMM" ->
          new Piece(
              DateFormat.DateField.MONTH_NAME,
              MONTHS.stream()
                  .map(month -> month.substring(0, 3))
                  .flatMap(DatePatterns::cases)
                  .collect(joining("|")));
      case "MMMM" ->
          new Piece(
              DateFormat.DateField.MONTH_NAME,
              MONTHS.stream().flatMap(DatePatterns::cases).collect(joining("|")));
      case "d", "dd" -> new Piece(DateFormat.DateField.DAY, "[12][0-9]|3[01]|" + zero + "[1-9]");
      case "H", "HH" -> new Piece(DateFormat.DateField.HOUR, "1[0-9]|2[0-3]|" + zero + "[0-9]");
      case "h", "hh" -> new Piece(DateFormat.DateField.CLOCK_HOUR, "1[0-2]|" + zero + "[1-9]");
      case "a" -> new Piece(DateFormat.DateField.HALF_DAY, "[AaPp][Mm]");
      case "m", "mm" -> new Piece(DateFormat.DateField.MINUTE, "[1-5][0-9]|" + zero + "[0-9]");
      case "s", "ss" -> new Piece(DateFormat.DateField.SECOND, "[1-5][0-9]|" + zero + "[0-9]");
      case "S", "SS", "SSS", "SSSS", "SSSSS", "SSSSSS" ->
          new Piece(DateFormat.DateField.FRACTION, "[0-9]{" + letters.length() + "}");
      case "X" -> new Piece(DateFormat.DateField.OFFSET, "Z|[+-][0-9]{2}(?:[0-9]{2})?");
      case "XX", "Z", "ZZ", "ZZZ" -> new Piece(DateFormat.DateField.OFFSET, "Z|[+-][0-9]{4}");
      case "XXX" -> new Piece(DateFormat.DateField.OFFSET, "Z|[+-][0-9]{2}:[0-9]{2}");
      default ->
          throw new Unusable(
              switch (letters.charAt(0)) {
                case 'Y' -> "Y is the week-based year. Use yyyy";
                case 'D' -> "D is the day of the year. Use dd";
                default ->
                    "not every engine can read "
                        + letters
                        + ". The letters are "
                        + SUPPORTED
                        + ", and text goes in quotes";
              });
    };
  }

  private static Stream<String> cases(String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT));
  }
}
