package dev.grainline.processor.literal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.compile.Fuzz;
import dev.grainline.processor.model.DateFormat;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A pattern is refused, or reads back every time that {@link DateTimeFormatter} writes with it. */
class DatePatternFuzzTest {
  private static final List<String> FIELDS =
      List.of(
          "yyyy uuuu yy y",
          "M MM MMM MMMM",
          "d dd",
          "H HH",
          "m mm",
          "s ss",
          "S SSS SSSSSS",
          "X XX XXX Z");
  private static final String PIECES =
      "- / . : , 0 1 'T' 'at' '' '''' 'o''c' '1' ' [ # ( + * E Y h a M d";

  private final Fuzz fuzz = new Fuzz();
  private int accepted;

  @Test
  void whatIsAcceptedFindsEachField() {
    List<String> patterns = new ArrayList<>(fuzz.many(4000, this::pattern));
    patterns.addAll(
        List.of("", "yyyyMMdd'" + "a''".repeat(20_000), "y".repeat(50_000), "'".repeat(50_001)));

    Fuzz.forAll(patterns, this::check);
    assertThat(accepted).isAtLeast(300);
  }

  private String pattern() {
    List<String> fields = new ArrayList<>(FIELDS.subList(0, 3 + fuzz.below(6)));
    Collections.swap(fields, fuzz.below(3), fuzz.below(3));
    return fields.stream()
        .map(
            field ->
                fuzz.piece(field)
                    + (fuzz.below(5) == 0 ? fuzz.piece(PIECES) : fuzz.pick(List.of("", "-", " "))))
        .collect(joining());
  }

  private void check(String pattern) {
    DateFormat format;
    try {
      format = DatePatterns.of(pattern, ColumnType.Scalar.INSTANT);
    } catch (Unusable refusal) {
      assertThat(refusal).hasMessageThat().isNotEmpty();
      return;
    }
    accepted++;
    DateTimeFormatter java = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    Pattern ours = Pattern.compile(format.regex().text());
    for (int i = 0; i < 30; i++) {
      OffsetDateTime time =
          OffsetDateTime.of(
              2000 + fuzz.below(30),
              1 + fuzz.below(12),
              1 + fuzz.below(28),
              fuzz.below(24),
              fuzz.below(60),
              fuzz.below(60),
              0,
              ZoneOffset.ofTotalSeconds(1800 * (fuzz.below(9) - 4)));
      Matcher found = ours.matcher(java.format(time));
      assertWithMessage("matches %s", java.format(time)).that(found.matches()).isTrue();
      Map<DateFormat.DateField, Integer> numbers =
          Map.of(
              DateFormat.DateField.YEAR,
              time.getYear(),
              DateFormat.DateField.YEAR_OF_CENTURY,
              time.getYear() % 100,
              DateFormat.DateField.MONTH,
              time.getMonthValue(),
              DateFormat.DateField.DAY,
              time.getDayOfMonth(),
              DateFormat.DateField.HOUR,
              time.getHour(),
              DateFormat.DateField.MINUTE,
              time.getMinute(),
              DateFormat.DateField.SECOND,
              time.getSecond());
      numbers.forEach(
          (part, number) -> {
            int group = format.fields().indexOf(part) + 1;
            if (group > 0) {
              assertWithMessage("%s of %s", part, found.group())
                  .that(Integer.valueOf(found.group(group)))
                  .isEqualTo(number);
            }
          });
    }
  }
}
