package dev.grainline.internal.planner;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The days that a filter lets through.
 *
 * @param ranges in order, and apart; {@link LocalDate#MIN} and {@link LocalDate#MAX} stand for no
 *     bound
 */
record Days(List<DayRange> ranges) {
  /** The name by which a checked filter tests time, whatever period it was written for. */
  static final String DAY = Axis.nameOf(TimeGrain.DAY);

  private static final Days ALL = new Days(List.of(new DayRange(LocalDate.MIN, LocalDate.MAX)));
  private static final Days NONE = new Days(List.of());

  /** The end is not part of it. */
  record DayRange(LocalDate start, LocalDate end) {}

  /** The same test, as bounds on the day. */
  static Condition<Literal> bounds(Condition.Test<Literal> test, TimeGrain grain, Axis axis) {
    List<LocalDate> days =
        test.values().stream()
            .map(
                value ->
                    value.text().isEmpty()
                        ? axis.floor(grain, LocalDate.EPOCH)
                        : LocalDate.parse(value.text()))
            .toList();
    boolean isListed = test.comparing() == Comparing.IN || test.comparing() == Comparing.NOT_IN;
    for (LocalDate day : days) {
      if (isListed && !axis.floor(grain, day).equals(day)) {
        throw Refusals.badValue(
            test.name(),
            "A period goes by its first day, which for "
                + day
                + " is "
                + axis.floor(grain, day)
                + ".");
      }
    }
    return switch (test.comparing()) {
      case IN ->
          new Condition.Junction<>(
              true,
              days.stream()
                  .<Condition<Literal>>map(
                      day ->
                          new Condition.Junction<>(
                              false, List.of(from(day), before(axis.next(grain, day)))))
                  .toList());
      case NOT_IN ->
          new Condition.Junction<>(
              false,
              days.stream()
                  .<Condition<Literal>>map(
                      day ->
                          new Condition.Junction<>(
                              true,
                              List.of(
                                  before(day),
                                  from(axis.next(grain, day)),
                                  new Condition.Test<>(DAY, Comparing.IS_NULL, List.of()))))
                  .toList());
      case LESS -> before(axis.next(grain, days.get(0).minusDays(1)));
      case AT_MOST -> before(axis.next(grain, days.get(0)));
      case GREATER -> from(axis.next(grain, days.get(0)));
      case AT_LEAST -> from(axis.next(grain, days.get(0).minusDays(1)));
      default -> new Condition.Test<>(DAY, test.comparing(), List.of());
    };
  }

  /** A bound past the years that engines hold lets all through, or nothing. */
  static Condition<Literal> from(LocalDate day) {
    return bound(Comparing.AT_LEAST, day, day.getYear() <= 1);
  }

  static Condition<Literal> before(LocalDate day) {
    return bound(Comparing.LESS, day, day.getYear() >= 9999);
  }

  private static Condition<Literal> bound(Comparing comparing, LocalDate day, boolean passesAll) {
    if (day.getYear() > 1 && day.getYear() < 9999) {
      return new Condition.Test<>(
          DAY, comparing, List.of(new Literal(ColumnType.Scalar.DATE, day.toString())));
    }
    return passesAll
        ? new Condition.Test<>(DAY, Comparing.IS_NOT_NULL, List.of())
        : new Condition.Junction<>(true, List.of());
  }

  /** A test of anything else may let any day through. */
  static Days of(Condition<Literal> condition) {
    if (condition instanceof Condition.Junction<Literal> junction) {
      Stream<Days> parts = junction.parts().stream().map(Days::of);
      return junction.any()
          ? merged(parts.flatMap(part -> part.ranges.stream()))
          : parts.reduce(ALL, Days::and);
    }
    Condition.Test<Literal> test = (Condition.Test<Literal>) condition;
    if (!test.name().equals(DAY) || test.values().isEmpty()) {
      return test.name().equals(DAY) && test.comparing() == Comparing.IS_NULL ? NONE : ALL;
    }
    LocalDate day = LocalDate.parse(test.values().get(0).text());
    return new Days(
        List.of(
            test.comparing() == Comparing.LESS
                ? new DayRange(LocalDate.MIN, day)
                : new DayRange(day, LocalDate.MAX)));
  }

  static Days of(List<Condition<Literal>> conditions) {
    return of(new Condition.Junction<>(false, conditions));
  }

  Optional<LocalDate> first() {
    return ranges.stream()
        .findFirst()
        .map(DayRange::start)
        .filter(day -> !day.equals(LocalDate.MIN));
  }

  Optional<LocalDate> last() {
    return ranges.stream()
        .map(DayRange::end)
        .max(Comparator.naturalOrder())
        .filter(day -> !day.equals(LocalDate.MAX))
        .map(end -> end.minusDays(1));
  }

  /** The same as a condition, widened to the periods that hold any of them. */
  Condition<Literal> touching(TimeGrain grain, Axis axis) {
    return new Condition.Junction<>(
        true,
        ranges.stream()
            .<Condition<Literal>>map(
                range ->
                    new Condition.Junction<>(
                        false,
                        List.of(
                            from(
                                range.start.equals(LocalDate.MIN)
                                    ? range.start
                                    : axis.floor(grain, range.start)),
                            before(range.end))))
            .toList());
  }

  private Days and(Days other) {
    return merged(
        ranges.stream()
            .flatMap(
                ours ->
                    other.ranges.stream()
                        .map(
                            theirs ->
                                new DayRange(
                                    Collections.max(List.of(ours.start, theirs.start)),
                                    Collections.min(List.of(ours.end, theirs.end))))));
  }

  private static Days merged(Stream<DayRange> pieces) {
    List<DayRange> ranges = new ArrayList<>();
    for (DayRange piece :
        pieces
            .filter(range -> range.start.isBefore(range.end))
            .sorted(Comparator.comparing(DayRange::start))
            .toList()) {
      if (ranges.isEmpty() || ranges.get(ranges.size() - 1).end.isBefore(piece.start)) {
        ranges.add(piece);
      } else {
        DayRange last = ranges.remove(ranges.size() - 1);
        ranges.add(new DayRange(last.start, Collections.max(List.of(last.end, piece.end))));
      }
    }
    return new Days(ranges);
  }
}
