package dev.grainline.processor.runner;

import dev.grainline.internal.types.ColumnType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;

/** Java values that are one SQL value, to text and back. */
final class Scalars {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private Scalars() {}

  /** Throws if the column would hold another value. */
  static String text(Object value, ColumnType type) {
    if (type instanceof ColumnType.Enumerated choice) {
      String name = ((Enum<?>) value).name();
      return choice.constants().stream()
          .filter(constant -> constant.name().equals(name))
          .findFirst()
          .orElseThrow()
          .stored();
    }
    if (value instanceof BigDecimal number) {
      ColumnType.Decimal decimal = (ColumnType.Decimal) type;
      BigDecimal bare = number.stripTrailingZeros();
      if (decimal.precision() > 0
          && number.signum() != 0
          && (bare.scale() > decimal.scale()
              || bare.precision() - bare.scale() > decimal.precision() - decimal.scale())) {
        throw new IllegalArgumentException(
            number + " does not fit " + type.label() + ". Give a value that does.");
      }
      return number.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof LocalTime time) {
      requireMicroseconds(time, time.get(ChronoField.NANO_OF_SECOND));
      return time.format(DateTimeFormatter.ISO_LOCAL_TIME);
    }
    if (value instanceof Duration length) {
      requireMicroseconds(length, length.toNanosPart());
    }
    if (value instanceof OffsetDateTime time) {
      return text(time.toInstant(), type) + "+00:00";
    }
    if (value instanceof Instant time) {
      return text(LocalDateTime.ofInstant(time, ZoneOffset.UTC), type);
    }
    if (value instanceof LocalDateTime time) {
      requireMicroseconds(time, time.get(ChronoField.NANO_OF_SECOND));
      return TIMESTAMP.format(time);
    }
    return value.toString();
  }

  private static void requireMicroseconds(Object time, int nanoseconds) {
    if (nanoseconds % 1000 != 0) {
      throw new IllegalArgumentException(
          time
              + " has digits past microseconds, which no table holds. Use"
              + " truncatedTo(ChronoUnit.MICROS).");
    }
  }

  /** From the text that {@link Conversion#asText} gives. */
  static Object value(String text, ColumnType type, Class<?> declared) {
    if (type instanceof ColumnType.Enumerated choice) {
      return declared
          .getEnumConstants()[
          IntStream.range(0, choice.constants().size())
              .filter(
                  at ->
                      choice.constants().get(at).stored().equals(text)
                          || choice.constants().get(at).aliases().contains(text))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "No constant of " + type.label() + " is stored as " + text + "."))];
    }
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return new BigDecimal(text);
    }
    return switch (scalar) {
      case TEXT, JSON, UNKNOWN -> text;
      case BOOLEAN -> Boolean.valueOf(text);
      case SHORT -> Short.valueOf(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(floating(text));
      case DOUBLE -> Double.valueOf(floating(text));
      case UUID -> UUID.fromString(text);
      case DATE -> LocalDate.parse(text);
      case WALL_CLOCK -> LocalDateTime.parse(text.replace(' ', 'T'));
      case INSTANT -> zoned(text).toInstant();
      case ZONED -> zoned(text);
      case BYTES -> HexFormat.of().parseHex(text.replace("\\x", ""));
      case TIME -> LocalTime.parse(text);
      case DURATION -> Duration.parse(text);
    };
  }

  /** Only a document has an offset. */
  private static OffsetDateTime zoned(String text) {
    String iso = text.replace(' ', 'T');
    return OffsetDateTime.parse(iso.matches(".*T.*[Z+-].*") ? iso : iso + "Z")
        .withOffsetSameInstant(ZoneOffset.UTC);
  }

  private static String floating(String text) {
    return text.replaceFirst("inf$", "Infinity").replaceFirst("-?nan", "NaN");
  }
}
