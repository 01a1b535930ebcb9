package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Type.Scalar;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Draws date dimensions. */
final class Calendars {
  /** A period, and the way from a day to its first. */
  record Period(String name, UnaryOperator<LocalDate> start) {
    private Column column() {
      return new Column(
          "date" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1),
          "date_" + name,
          Scalar.DATE);
    }
  }

  static final List<Period> PERIODS =
      List.of(
          new Period("day", day -> day),
          new Period("week", day -> day.with(DayOfWeek.MONDAY)),
          new Period("month", day -> day.withDayOfMonth(1)),
          new Period("quarter", day -> day.with(IsoFields.DAY_OF_QUARTER, 1)),
          new Period("year", day -> day.withDayOfYear(1)));

  private Calendars() {}

  /** It has the year of the loads, so that references find their days. */
  static Table draw(Dice dice, int loads) {
    int last = Table.START.getYear();
    int first = last - dice.between(0, 1);
    List<Row> days =
        LocalDate.of(first, 1, 1)
            .datesUntil(LocalDate.of(last + 1, 1, 1))
            .map(Calendars::row)
            .toList();
    List<Column> columns = PERIODS.stream().map(Period::column).toList();
    return new Table(
        new Declaration(
            "@DateDimension(firstYear = %d, lastYear = %d) ".formatted(first, last),
            "Days",
            List.of()),
        "gold.days",
        Table.Role.CALENDAR,
        null,
        columns,
        columns.subList(0, 1),
        List.of(),
        Collections.nCopies(loads, days),
        Table.Expected.NOTHING);
  }

  private static Row row(LocalDate day) {
    Row row = Row.EMPTY;
    for (Period period : PERIODS) {
      row = row.with(period.column().path(), period.start().apply(day));
    }
    return row;
  }
}
