package dev.grainline.internal.metrics;

import dev.grainline.TimeGrain;
import dev.grainline.internal.names.Identifiers;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A calendar: where days, weeks and years begin. */
public record Axis(String zone, DayOfWeek firstDay, Month firstMonth) {
  public static final Axis USUAL = new Axis("UTC", DayOfWeek.MONDAY, Month.JANUARY);

  /** The first step of the dimensions that are periods. */
  public static final String TIME = "time";

  public static String nameOf(TimeGrain grain) {
    return TIME + "." + Identifiers.lowerName(grain);
  }

  /** Those of all lengths of period. */
  public static List<String> names() {
    return Stream.of(TimeGrain.values()).map(Axis::nameOf).toList();
  }

  public static Optional<TimeGrain> grainOf(String name) {
    return name.startsWith(TIME)
        ? Stream.of(TimeGrain.values()).filter(grain -> nameOf(grain).equals(name)).findFirst()
        : Optional.empty();
  }

  /** Whether each period of the first lies wholly inside one of the second. */
  public static boolean nests(TimeGrain inner, TimeGrain outer) {
    return inner == outer || (inner.compareTo(outer) < 0 && inner != TimeGrain.WEEK);
  }

  public String words() {
    return zone + ", weeks from " + firstDay + ", years from " + firstMonth;
  }

  /** The first day of the period that holds the day. */
  public LocalDate floor(TimeGrain grain, LocalDate day) {
    return switch (grain) {
      case DAY -> day;
      case WEEK -> day.with(TemporalAdjusters.previousOrSame(firstDay));
      case MONTH, QUARTER, YEAR ->
          day.withDayOfMonth(1)
              .minusMonths(
                  Math.floorMod(
                      day.getMonthValue() - firstMonth.getValue(), Stride.of(grain, 1).months()));
    };
  }

  /** The first day of the next one. */
  public LocalDate next(TimeGrain grain, LocalDate day) {
    return Stride.of(grain, 1).after(floor(grain, day));
  }
}
