package dev.grainline.processor.fuzz;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.laws.NumberStyle;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Texts that were written from values, so that their meaning is known without parsing them.
 *
 * @param cleanups the annotations that read them
 * @param meanings by text, the value or {@link #BAD}; nothing for a text that stands for NULL
 */
record Spelling(Type type, String cleanups, Map<String, Optional<Object>> meanings) {
  static final Object BAD = new Object();
  static final List<String> ZONES = List.of("Europe/Paris", "America/New_York", "Asia/Kolkata");
  private static final List<String> DATES =
      List.of("dd/MM/yyyy", "yyyyMMdd", "d MMM yyyy", "M/d/yy");
  private static final List<String> TIMES = List.of(" HH:mm:ss", "'T'HH.mm", " h:mm a");

  static Spelling draw(Dice dice, Type type) {
    boolean padded = dice.oneIn(3) && !(type instanceof Type.Choice);
    String pattern =
        type.isTime() && dice.oneIn(2)
            ? dice.pick(DATES) + (type == Scalar.DATE ? "" : dice.pick(TIMES))
            : "";
    String zone = type.is(Scalar.INSTANT, Scalar.ZONED) && dice.oneIn(2) ? dice.pick(ZONES) : "";
    NumberStyle style =
        type.isNumber() && !dice.oneIn(3)
            ? NumberStyle.draw(
                dice.random(), type instanceof Type.Decimal exact ? exact.scale() : 2)
            : null;
    Map<String, Optional<Object>> meanings = new LinkedHashMap<>();
    for (int i = 0; i < 5; i++) {
      Object value = new Samples(dice).of(type);
      String text =
          style == null
              ? type.text(value)
              : style.write(new BigDecimal(value.toString()), !dice.oneIn(4));
      if (!pattern.isEmpty()) {
        if (value instanceof LocalDateTime time) {
          value =
              time.truncatedTo(pattern.contains("ss") ? ChronoUnit.SECONDS : ChronoUnit.MINUTES);
        }
        text = DateTimeFormatter.ofPattern(pattern, Locale.US).format((TemporalAccessor) value);
      }
      if (pattern.isEmpty() && type.is(Scalar.INSTANT, Scalar.ZONED) && dice.oneIn(2)) {
        text =
            ((LocalDateTime) value)
                .atOffset(ZoneOffset.UTC)
                .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(dice.between(-24, 28) * 1800))
                .toString();
      } else if (!zone.isEmpty()) {
        value = utc((LocalDateTime) value, zone);
      } else if (type instanceof Type.Choice && dice.oneIn(2)) {
        text = Type.Choice.alias(text);
      }
      meanings.put(padded ? " " + text + "\t" : text, Optional.of(value));
    }
    String cleanups =
        (padded ? "@Trim " : "")
            + (pattern.isEmpty() ? "" : "@DatePattern(" + Quotes.java(pattern) + ") ")
            + (style == null ? "" : "@NumberPattern(" + Quotes.java(style.pattern()) + ") ")
            + (zone.isEmpty() ? "" : "@InZone(" + Quotes.java(zone) + ") ");
    if (dice.oneIn(3)) {
      cleanups += "@NullIf(\"n/a\") ";
      meanings.put("n/a", Optional.empty());
    }
    if (dice.oneIn(2)) {
      meanings.put(dice.pick(List.of("oops", "1.2.3", "2023-02-29", "[1,", "'")), Optional.of(BAD));
    }
    return new Spelling(type, cleanups, meanings);
  }

  static LocalDateTime utc(LocalDateTime wallClock, String zone) {
    return LocalDateTime.ofInstant(
        wallClock.atZone(ZoneId.of(zone)).withLaterOffsetAtOverlap().toInstant(), ZoneOffset.UTC);
  }

  @Nullable Object read(Object text) {
    return requireNonNull(meanings.get((String) text)).orElse(null);
  }
}
