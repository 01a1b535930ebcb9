package dev.grainline.processor.laws;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** The schedules that the law draws from, worked out without the compiler's reading of cron. */
enum IntervalSchedule {
  DAILY("@daily", ChronoUnit.DAYS, time -> time.getHour() == 0),
  MORNING("0 6 * * *", ChronoUnit.DAYS, time -> time.getHour() == 6),
  HOURLY("@hourly", ChronoUnit.HOURS, time -> true),
  SOME_HOURS(
      "0 3,15,16 * * *", ChronoUnit.HOURS, time -> Set.of(3, 15, 16).contains(time.getHour())),
  WEEKDAYS(
      "0 0 * * 1-5",
      ChronoUnit.DAYS,
      time -> time.getHour() == 0 && time.getDayOfWeek().getValue() <= 5),
  WEEKLY(
      "@weekly",
      ChronoUnit.DAYS,
      time -> time.getHour() == 0 && time.getDayOfWeek() == DayOfWeek.SUNDAY),
  MONTHLY("@monthly", ChronoUnit.MONTHS, time -> time.getHour() == 0 && time.getDayOfMonth() == 1);

  final String cron;
  final ChronoUnit unit;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Predicate<LocalDateTime> firesAt;

  IntervalSchedule(String cron, ChronoUnit unit, Predicate<LocalDateTime> firesAt) {
    this.cron = cron;
    this.unit = unit;
    this.firesAt = firesAt;
  }

  static IntervalSchedule draw(Random random) {
    return random.nextInt(4) == 0 ? DAILY : values()[random.nextInt(values().length)];
  }

  LocalDateTime floor(LocalDateTime time) {
    return unit == ChronoUnit.MONTHS
        ? time.toLocalDate().withDayOfMonth(1).atStartOfDay()
        : time.truncatedTo(unit);
  }

  /** The end of the last interval that a run at this time loads. */
  LocalDateTime loadedUntil(LocalDateTime run) {
    LocalDateTime hour = run.truncatedTo(ChronoUnit.HOURS);
    while (!firesAt.test(hour)) {
      hour = hour.minusHours(1);
    }
    return floor(hour);
  }
}
