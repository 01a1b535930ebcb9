package dev.grainline.processor.model;

import dev.grainline.TimeGrain;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The pieces into which time is cut, by a truncation or by a schedule; the shortest first. */
public enum TimeStep {
  INSTANT(0, 0),
  FIVE_MINUTE(5, 5),
  QUARTER_HOUR(15, 15),
  HALF_HOUR(30, 30),
  HOUR(60, 60),
  DAY(1440, 1440),
  WEEK(7 * 1440, 7 * 1440),
  MONTH(28 * 1440, 31 * 1440),
  QUARTER(90 * 1440, 92 * 1440),
  YEAR(365 * 1440, 366 * 1440);

  private final long shortest;
  private final long longest;

  TimeStep(long shortest, long longest) {
    this.shortest = shortest;
    this.longest = longest;
  }

  public static TimeStep of(TimeGrain period) {
    return valueOf(period.name());
  }

  public static Optional<TimeStep> named(String name) {
    return Stream.of(values()).filter(step -> step.name().equalsIgnoreCase(name)).findFirst();
  }

  public String lowerName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** In minutes, as is {@link #longest}. */
  public long shortest() {
    return shortest;
  }

  public long longest() {
    return longest;
  }

  /** Whether each piece lies wholly inside one piece of the other. */
  public boolean liesWithin(TimeStep other) {
    return this == other || (compareTo(other) < 0 && this != WEEK);
  }

  public TimeStep orLonger(TimeStep other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** The start of the piece that holds the time. */
  public LocalDateTime floor(LocalDateTime time) {
    LocalDate day = time.toLocalDate();
    return switch (this) {
      case INSTANT -> time;
      case FIVE_MINUTE, QUARTER_HOUR, HALF_HOUR, HOUR, DAY ->
          day.atStartOfDay()
              .plusMinutes((time.getHour() * 60L + time.getMinute()) / longest * longest);
      case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay();
      case MONTH -> day.withDayOfMonth(1).atStartOfDay();
      case QUARTER ->
          day.withDayOfMonth(1).with(day.getMonth().firstMonthOfQuarter()).atStartOfDay();
      case YEAR -> day.withDayOfYear(1).atStartOfDay();
    };
  }

  public LocalDateTime plus(LocalDateTime time, long pieces) {
    return compareTo(MONTH) < 0
        ? time.plusMinutes(pieces * longest)
        : time.plusMonths(pieces * (this == MONTH ? 1 : this == QUARTER ? 3 : 12));
  }
}
