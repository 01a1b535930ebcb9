package dev.grainline.internal.planner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Takes the values of a filter as literals of the type that they are compared with. Nothing is
 * rounded.
 */
record Operands(String name, ColumnType type) {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
  private static final int LONGEST_NUMBER = 100;

  Condition.Test<Literal> of(Condition.Test<Object> test) {
    if (test.comparing().needsText() && !type.isText()) {
      throw Refusals.badValue(name, "It looks into text, and this is " + type.label() + ".");
    }
    Operands typed =
        test.comparing().needsText() ? new Operands(name, ColumnType.Scalar.TEXT) : this;
    Condition.Test<Literal> checked =
        new Condition.Test<>(
            name, test.comparing(), test.values().stream().map(typed::literal).toList());
    boolean isExact =
        type.isNumber()
            && !type.isFloating()
            && test.values().stream().noneMatch(Placeholder.class::isInstance);
    return isExact ? new ExactBounds(type).of(checked) : checked;
  }

  private Literal literal(Object value) {
    if (value instanceof Placeholder) {
      return new Literal(type, "");
    }
    try {
      return (type.isText() ? text(value) : type.isNumber() ? number(value) : other(value))
          .orElseThrow(() -> unfit(value));
    } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
      throw unfit(value);
    }
  }

  private RuntimeException unfit(Object value) {
    String example =
        type == ColumnType.Scalar.DATE
            ? " Write one as 2024-01-31."
            : type.isTemporal()
                ? " Write one as 2024-01-31T12:00:00"
                    + (type.isPointInTime() ? "Z" : "")
                    + ", to the microsecond."
                : "";
    return Refusals.badValue(
        name,
        "\""
            + value
            + "\" is no value of "
            + type.label()
            + "."
            + (type instanceof ColumnType.Enumerated choice
                ? Suggestion.of(value.toString(), choice.storedValues())
                : example));
  }

  private Optional<Literal> text(Object value) {
    if (type instanceof ColumnType.Enumerated choice) {
      Stream<ColumnType.Constant> stored =
          choice.constants().stream().filter(constant -> constant.stored().equals(value));
      Stream<ColumnType.Constant> named =
          choice.constants().stream()
              .filter(
                  constant ->
                      constant
                          .name()
                          .equals(value instanceof Enum<?> given ? given.name() : value));
      return Stream.concat(stored, named)
          .findFirst()
          .map(constant -> new Literal(type, constant.stored()));
    }
    // Engines end a text at NUL, and UTF-8 has no bytes for half a surrogate pair.
    return value instanceof String text && text.indexOf(0) < 0 && UTF_8.newEncoder().canEncode(text)
        ? Optional.of(new Literal(type, text))
        : Optional.empty();
  }

  private Optional<Literal> number(Object value) {
    if (!(value instanceof Number || value instanceof String)
        || value.toString().length() > LONGEST_NUMBER) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
    if (type.isFloating()) {
      Number nearest =
          type == ColumnType.Scalar.FLOAT
              ? (Number) number.floatValue()
              : (Number) number.doubleValue();
      return Optional.of(new Literal(type, nearest.toString()))
          .filter(unused -> Double.isFinite(nearest.doubleValue()));
    }
    int scale = Math.max(0, number.scale());
    long digits = Math.max(0, (long) number.precision() - number.scale()) + scale;
    if (digits > ColumnType.Decimal.MAX_PRECISION) {
      return Optional.empty();
    }
    return Optional.of(new Literal(type, number.toPlainString()));
  }

  private Optional<Literal> other(Object value) {
    String text = value.toString();
    boolean fits =
        value instanceof String
            || type.javaClass().isInstance(value)
            || (type.isPointInTime()
                && (value instanceof Instant || value instanceof OffsetDateTime));
    Optional<String> canonical =
        switch ((ColumnType.Scalar) type) {
          case BOOLEAN -> Optional.of(text).filter(word -> word.matches("true|false"));
          case UUID -> Optional.of(UUID.fromString(text).toString()).filter(text::equalsIgnoreCase);
          case DATE -> stamp(LocalDate.parse(text).atStartOfDay()).map(stamp -> text);
          case WALL_CLOCK -> stamp(LocalDateTime.parse(text.replace(' ', 'T')));
          default ->
              stamp(
                  OffsetDateTime.parse(text.replace(' ', 'T'))
                      .withOffsetSameInstant(ZoneOffset.UTC)
                      .toLocalDateTime());
        };
    return canonical.filter(unused -> fits).map(written -> new Literal(type, written));
  }

  /** Empty for what some engine cannot hold. */
  static Optional<String> stamp(LocalDateTime time) {
    return time.getYear() >= 1
            && time.getYear() <= 9999
            && time.equals(time.truncatedTo(ChronoUnit.MICROS))
        ? Optional.of(STAMP.format(time))
        : Optional.empty();
  }
}
