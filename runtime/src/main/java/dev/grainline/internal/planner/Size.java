package dev.grainline.internal.planner;

import dev.grainline.runtime.MetricRequestException;
import java.util.List;
import java.util.Locale;

/** The limits on a request, which keep a client from asking for SQL of any size. */
public final class Size {
  static final int PERIODS = 10_000;
  static final int VALUES = 1_000;

  private Size() {}

  public static void check(Ask ask) {
    atMost(100, ask.metrics().size(), "metrics");
    atMost(20, Math.max(ask.dimensions().size(), ask.routes().size()), "dimensions");
    atMost(
        200,
        ask.filters().stream().mapToLong(filter -> count(filter.condition(), 1)).sum(),
        "conditions");
    List<Object> values =
        ask.filters().stream()
            .flatMap(filter -> filter.condition().tests())
            .flatMap(test -> test.values().stream())
            .toList();
    atMost(VALUES, values.size(), "values");
    values.forEach(
        value ->
            atMost(
                10_000, value instanceof String text ? text.length() : 0, "characters in a value"));
  }

  static void checkJson(String json) {
    atMost(1_000_000, json.length(), "characters of JSON");
  }

  private static long count(Condition<Object> condition, int level) {
    atMost(8, level, "levels of conditions");
    return condition instanceof Condition.Junction<Object> junction
        ? Math.max(1, junction.parts().stream().mapToLong(part -> count(part, level + 1)).sum())
        : 1;
  }

  static void atMost(int most, long found, String what) {
    if (found > most) {
      throw Refusals.of(
          MetricRequestException.Reason.TOO_LARGE,
          "",
          String.format(
              Locale.ROOT,
              "A request may have at most %,d %s. Ask for less at a time.",
              most,
              what));
    }
  }
}
