package dev.grainline.processor.literal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the values in annotations as values of a column's type. */
public final class Literals {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT);
  private static final Pattern OFFSET =
      Pattern.compile("(?<=:[0-9]{2}|\\.[0-9]{1,6})(Z|[+-][0-9]{2}(:?[0-9]{2})?)$");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]{1,3})?");

  private Literals() {}

  /** Empty, and reported, if the text is no value of the type. */
  public static Optional<Literal> resolve(Written text, ColumnType type, Findings findings) {
    Optional<Literal> literal = parse(text.value(), type);
    if (literal.isEmpty() && !type.isUnknown() && text.isStorable()) {
      findings.add(
          Problem.BAD_LITERAL, text.origin(), text.value(), type.label(), hint(text.value(), type));
    }
    return literal;
  }

  public static Optional<Literal> parse(String text, ColumnType type) {
    try {
      return Optional.ofNullable(canonical(text, type))
          .map(canonical -> new Literal(type, canonical));
    } catch (DateTimeException | ArithmeticException | JsonParseException e) {
      return Optional.empty();
    }
  }

  static boolean hasOffset(String timestamp) {
    return OFFSET.matcher(timestamp).find();
  }

  /** For numbers, dates and timestamps. */
  public static int compare(Literal a, Literal b) {
    return a.type().isNumber()
        ? new BigDecimal(a.text()).compareTo(new BigDecimal(b.text()))
        : a.text().compareTo(b.text());
  }

  private static @Nullable String canonical(String text, ColumnType type) {
    if (text.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(text)) {
      return null;
    }
    if (type instanceof ColumnType.Enumerated enumerated) {
      return Stream.concat(
              enumerated.constants().stream().filter(constant -> constant.stored().equals(text)),
              enumerated.constants().stream()
                  .filter(
                      constant ->
                          constant.name().equals(text) || constant.aliases().contains(text)))
          .map(ColumnType.Constant::stored)
          .findFirst()
          .orElse(null);
    }
    if (type.isNumber()) {
      return NUMBER.matcher(text).matches() ? number(new BigDecimal(text), type) : null;
    }
    if (type.isTemporal()) {
      return text.matches("(?!0000)[0-9]{4}-[^.]*(\\.[0-9]{1,6}([^0-9].*)?)?")
          ? time(text, type)
          : null;
    }
    if (type.isJson()) {
      return new GsonBuilder()
                  .setStrictness(Strictness.STRICT)
                  .create()
                  .fromJson(text, JsonElement.class)
              == null
          ? null
          : text;
    }
    if (type instanceof ColumnType.ListOf) {
      return text.equals("[]") ? text : null;
    }
    if (type instanceof ColumnType.Native) {
      return null;
    }
    String lower = text.toLowerCase(Locale.ROOT);
    return switch ((ColumnType.Scalar) type) {
      case TEXT -> text;
      case BOOLEAN -> lower.matches("true|false") ? lower : null;
      case UUID -> lower.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}") ? lower : null;
      case BYTES -> lower.matches("(\\\\x)?(?:[0-9a-f]{2})*+") ? lower.replace("\\x", "") : null;
      case TIME -> timeOfDay(LocalTime.parse(text));
      case DURATION -> microseconds(Duration.parse(text));
      default -> null;
    };
  }

  private static @Nullable String number(BigDecimal value, ColumnType type) {
    if (type instanceof ColumnType.Decimal decimal) {
      BigDecimal scaled = value.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
      return scaled.precision() <= decimal.precision() ? scaled.toPlainString() : null;
    }
    if (type.isFloating()) {
      double near = type == ColumnType.Scalar.FLOAT ? value.floatValue() : value.doubleValue();
      return Double.isFinite(near) && (near != 0 || value.signum() == 0) ? value.toString() : null;
    }
    return Long.toString(
        type == ColumnType.Scalar.SHORT
            ? value.shortValueExact()
            : type == ColumnType.Scalar.INT ? value.intValueExact() : value.longValueExact());
  }

  private static @Nullable String time(String text, ColumnType type) {
    if (type == ColumnType.Scalar.DATE) {
      return LocalDate.parse(text).toString();
    }
    Matcher offset = OFFSET.matcher(text);
    boolean zoned = offset.find();
    String local = (zoned ? text.substring(0, offset.start()) : text).replace(' ', 'T');
    LocalDateTime time =
        local.contains("T") ? LocalDateTime.parse(local) : LocalDate.parse(local).atStartOfDay();
    if (zoned && type == ColumnType.Scalar.WALL_CLOCK) {
      return null;
    }
    return TIMESTAMP.format(
        zoned ? time.minusSeconds(ZoneOffset.of(offset.group()).getTotalSeconds()) : time);
  }

  private static @Nullable String timeOfDay(LocalTime time) {
    return time.toNanoOfDay() % 1000 == 0 ? time.format(DateTimeFormatter.ISO_LOCAL_TIME) : null;
  }

  private static @Nullable String microseconds(Duration length) {
    return length.toNanosPart() % 1000 == 0
        ? length.dividedBy(ChronoUnit.MICROS.getDuration()) + " microseconds"
        : null;
  }

  private static String hint(String text, ColumnType type) {
    if (type.isOpaque()) {
      return type instanceof ColumnType.Native
          ? " Only the engine knows its values, so write this in SQL."
          : " Write it as "
              + (type == ColumnType.Scalar.BYTES
                  ? "00ff."
                  : type == ColumnType.Scalar.TIME ? "12:30:00." : "PT1H30M.");
    }
    if (type instanceof ColumnType.Enumerated enumerated) {
      return Suggestion.of(text, enumerated.storedValues());
    }
    if (type.isTemporal()) {
      return " Write it as "
          + (type == ColumnType.Scalar.DATE
              ? "2024-01-31."
              : type.isPointInTime() ? "2024-01-31T12:00:00Z." : "2024-01-31T12:00:00.");
    }
    return type.isNumber()
        ? " Write a number that the type holds exactly."
        : type instanceof ColumnType.ListOf ? " The only list that can be written is []." : "";
  }
}
