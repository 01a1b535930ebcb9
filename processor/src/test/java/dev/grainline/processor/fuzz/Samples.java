package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.fuzz.Type.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;

/** Random values, with a liking for the edges of each type. */
record Samples(Dice dice) {
  private static final List<String> FRAGMENTS =
      List.of(
          "a",
          "B",
          "b",
          "ab",
          "NA",
          "null",
          "007",
          "1.5",
          " ",
          "\t",
          "\n",
          "\r\n",
          "\u00A0",
          "'",
          "\"",
          "\\",
          "\\n",
          "@start_ds",
          "@{x}",
          "{{",
          "}}",
          "{%",
          "{#",
          "{}",
          "*/",
          "/*",
          "--",
          ";",
          "$$",
          "$1",
          "%s",
          "%",
          "_",
          "?",
          ":x",
          ",",
          "é",
          "Ж",
          "名",
          "😀",
          "\uFFFD",
          "dialect x,");
  private static final List<LocalDateTime> CLOCK_CHANGES =
      Stream.of("2024-03-10T02:30", "2024-03-31T02:30", "2024-10-27T02:30", "2024-11-03T01:30")
          .map(LocalDateTime::parse)
          .toList();

  /** Text that means something to SQL, SQLMesh, Jinja, YAML or a driver. */
  String text() {
    return Stream.generate(() -> dice.pick(FRAGMENTS)).limit(dice.between(0, 3)).collect(joining());
  }

  Object of(Type type) {
    if (type instanceof Type.Decimal decimal) {
      BigInteger most = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
      return new BigDecimal(
          dice.draw(Arbitraries.bigIntegers().between(most.negate(), most)), decimal.scale());
    }
    if (type instanceof Type.Choice choice) {
      return dice.pick(choice.stored());
    }
    if (type instanceof Type.ListOf list) {
      return Stream.generate(() -> of(list.element()))
          .limit(dice.between(0, 3))
          .distinct()
          .toList();
    }
    if (type instanceof Type.Document document) {
      Row row = Row.EMPTY;
      for (Column field : document.fields()) {
        row = row.with(field.path(), dice.oneIn(5) ? null : of(field.type()));
      }
      return row;
    }
    return switch ((Scalar) type) {
      case TEXT -> text();
      case JSON -> dice.pick(List.of("[]", "{}", "[1]", "[[true]]", "[\"it's\"]", "7"));
      case BOOLEAN -> dice.oneIn(2);
      case SHORT -> whole(Short.MAX_VALUE);
      case INT -> whole(Integer.MAX_VALUE);
      case LONG -> whole(Long.MAX_VALUE);
      // Quarters add up exactly, in any order.
      case FLOAT, DOUBLE -> dice.between(-4000, 4000) / 4.0;
      case UUID -> new UUID(whole(Long.MAX_VALUE), whole(Long.MAX_VALUE)).toString();
      case DATE -> time().toLocalDate();
      case INSTANT, ZONED, WALL_CLOCK -> time();
    };
  }

  /** A time on that day, often its first or last. */
  LocalDateTime on(LocalDate day) {
    return day.atTime(
        dice.pick(
            List.of(
                LocalTime.MIN,
                LocalTime.MAX.truncatedTo(ChronoUnit.MICROS),
                LocalTime.ofSecondOfDay(dice.between(0, 86_399)))));
  }

  private long whole(long most) {
    return dice.oneIn(6)
        ? dice.pick(List.of(most, -most - 1))
        : dice.draw(Arbitraries.longs().between(-most - 1, most));
  }

  private LocalDateTime time() {
    return dice.oneIn(6)
        ? dice.pick(CLOCK_CHANGES)
        : on(LocalDate.of(2024, 1, 1).plusDays(dice.between(-4000, 4000)));
  }
}
