package dev.grainline.processor.metrics;

import dev.grainline.TimeGrain;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A time axis, with arithmetic that shares nothing with the planner's. */
record LawCalendar(ZoneId zone, DayOfWeek firstDay, Month firstMonth) {
  /** Among them are offsets of odd minutes, and clocks that skip or repeat the hour at midnight. */
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "America/New_York",
          "Asia/Kathmandu",
          "Australia/Lord_Howe",
          "Pacific/Kiritimati",
          "America/Santiago",
          "America/Havana",
          "Asia/Beirut");

  static final List<String> NAMES =
      List.of("time.day", "time.week", "time.month", "time.quarter", "time.year");

  private static final List<Period> LENGTHS =
      List.of(
          Period.ofDays(1),
          Period.ofDays(7),
          Period.ofMonths(1),
          Period.ofMonths(3),
          Period.ofMonths(12));

  static LawCalendar draw(Dice dice) {
    return new LawCalendar(
        ZoneId.of(dice.pick(ZONES)),
        dice.pick(List.of(DayOfWeek.values())),
        dice.chance(25) ? Month.JANUARY : dice.pick(List.of(Month.values())));
  }

  static String nameOf(TimeGrain grain) {
    return NAMES.get(grain.ordinal());
  }

  static Optional<TimeGrain> grainOf(String dimension) {
    return NAMES.contains(dimension)
        ? Optional.of(TimeGrain.values()[NAMES.indexOf(dimension)])
        : Optional.empty();
  }

  static Period length(TimeGrain grain, int periods) {
    return LENGTHS.get(grain.ordinal()).multipliedBy(periods);
  }

  static boolean liesWithin(TimeGrain inner, TimeGrain outer) {
    return inner == outer || inner == TimeGrain.DAY || isWhole(length(outer, 1), inner);
  }

  /** Whether the time is a whole number of such periods. */
  static boolean isWhole(Period time, TimeGrain grain) {
    Period one = length(grain, 1);
    return one.getDays() > 0
        ? time.getMonths() == 0 && time.getDays() % one.getDays() == 0
        : time.getDays() == 0 && time.getMonths() % one.getMonths() == 0;
  }

  LocalDate start(TimeGrain grain, LocalDate day) {
    LocalDate start = grain.compareTo(TimeGrain.MONTH) < 0 ? day : day.withDayOfMonth(1);
    while (grain == TimeGrain.WEEK && start.getDayOfWeek() != firstDay) {
      start = start.minusDays(1);
    }
    int months = length(grain, 1).getMonths();
    while (months > 0 && (start.getMonthValue() - firstMonth.getValue()) % months != 0) {
      start = start.minusMonths(1);
    }
    return start;
  }

  String annotation() {
    return "@TimeAxis(zone = \"%s\", firstDayOfWeek = DayOfWeek.%s, firstMonthOfYear = Month.%s)"
        .formatted(zone, firstDay, firstMonth);
  }
}
