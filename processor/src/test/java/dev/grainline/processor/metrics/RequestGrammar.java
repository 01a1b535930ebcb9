package dev.grainline.processor.metrics;

import dev.grainline.TimeGrain;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws requests, most of which have an answer. */
record RequestGrammar(Dice dice, LawData data, List<LawMetric> metrics) {
  private static final List<String> PERIODS = LawCalendar.NAMES;
  private static final List<String> OPERATORS =
      List.of(
          "is",
          "isNot",
          "in",
          "notIn",
          "lessThan",
          "atMost",
          "greaterThan",
          "atLeast",
          "atLeast",
          "between",
          "between",
          "isNull",
          "isNotNull");

  /** A third are near one of the marts, which may or may not be able to serve them. */
  LawRequest draw(List<LawRequest> marts) {
    LawRequest mart = dice.chance(35) ? dice.pick(marts) : null;
    boolean mayFail = dice.chance(15);
    return Stream.generate(() -> mart == null ? any(mayFail) : near(mart))
        .filter(request -> mayFail || request.hasAnswer())
        .findFirst()
        .orElseThrow();
  }

  /** A mart is a request that has only metrics and dimensions. */
  LawRequest mart() {
    return Stream.generate(
            () -> {
              List<LawFact> facts = dice.some(List.of(LawFact.values()), 1, 2);
              List<LawMetric> held =
                  dice.some(
                      metrics.stream()
                          .filter(
                              metric ->
                                  facts.containsAll(LawMetric.facts(List.of(metric)))
                                      && (metric.body() instanceof LawMetric.OfRows
                                          || dice.chance(25)))
                          .toList(),
                      3,
                      9);
              return LawRequest.of(held, dimensions(LawFact.shared(LawMetric.facts(held)), 3));
            })
        .filter(mart -> !mart.by().isEmpty() && mart.hasAnswer())
        .findFirst()
        .orElseThrow();
  }

  private LawRequest any(boolean mayFail) {
    List<LawMetric> asked = dice.some(metrics, 1, 4);
    List<String> reached =
        mayFail && dice.chance(30)
            ? LawFact.ALL_DIMENSIONS
            : LawFact.shared(LawMetric.facts(asked));
    return dressed(asked, dimensions(reached, 2), reached, PERIODS);
  }

  private LawRequest near(LawRequest mart) {
    List<LawMetric> asked =
        new ArrayList<>(dice.chance(25) ? mart.metrics() : dice.some(mart.metrics(), 1, 3));
    if (dice.chance(30)) {
      asked.addAll(
          dice.some(
              metrics.stream()
                  .filter(
                      metric ->
                          !asked.contains(metric)
                              && metric.parts().anyMatch(mart.metrics()::contains))
                  .toList(),
              1,
              1));
    }
    List<String> by =
        dice.chance(40)
            ? mart.by()
            : dice.some(mart.by(), 0, 3).stream()
                .map(name -> PERIODS.contains(name) && dice.chance(40) ? dice.pick(PERIODS) : name)
                .distinct()
                .toList();
    List<String> keys = mart.by().stream().filter(name -> !PERIODS.contains(name)).toList();
    return dressed(
        asked, by, keys.isEmpty() ? PERIODS : keys, dice.chance(70) ? mart.by() : PERIODS);
  }

  private List<String> dimensions(List<String> reached, int most) {
    List<String> by = new ArrayList<>(dice.some(reached, 0, most));
    by.addAll(dice.some(PERIODS, dice.chance(75) ? 1 : 0, dice.chance(20) ? 2 : 1));
    return dice.some(by, by.size(), by.size());
  }

  private LawRequest dressed(
      List<LawMetric> asked, List<String> by, List<String> keys, List<String> periods) {
    Supplier<LawFilter> filter =
        () -> filter(dice.chance(50) ? keys : periods, dice.chance(15) ? keys : null);
    // The last digits of a floating-point number differ between engines, and must choose no row.
    List<String> exact =
        asked.stream()
            .filter(metric -> metric.scale() != LawMetric.FLOATING)
            .map(LawMetric::name)
            .toList();
    Map<String, Boolean> order = new LinkedHashMap<>();
    dice.some(Stream.concat(exact.stream(), by.stream()).toList(), 0, dice.between(0, 2))
        .forEach(name -> order.put(name, dice.chance(50)));
    return new LawRequest(
        asked,
        by,
        Stream.generate(filter).limit(dice.pick(List.of(0, 0, 1, 1, 1, 2))).toList(),
        Stream.generate(filter).limit(dice.chance(20) ? 1 : 0).toList(),
        exact.isEmpty() || !dice.chance(15) ? List.of() : List.of(filter(exact, null)),
        order,
        dice.chance(15) ? dice.between(0, 12) : -1,
        dice.chance(20));
  }

  /** With {@code others}, an OR may test those beside the names. */
  private LawFilter filter(List<String> names, @Nullable List<String> others) {
    if (dice.chance(75)) {
      return leaf(dice.pick(names));
    }
    return new LawFilter.Joined(
        true,
        List.of(
            leaf(dice.pick(names)),
            dice.chance(70)
                ? leaf(dice.pick(others == null ? names : others))
                : new LawFilter.Joined(
                    false, List.of(leaf(dice.pick(names)), leaf(dice.pick(names))))));
  }

  private LawFilter leaf(String name) {
    if (value(name, true) instanceof String && dice.chance(25)) {
      return new LawFilter.Leaf(
          name,
          dice.pick(List.of("like", "likeIgnoringCase", "contains")),
          List.of(dice.pick(List.of("%", "_", "A%", "b%", "%\\", "\u00c9", "a", "__%"))));
    }
    String operator = dice.pick(OPERATORS);
    boolean isListed = Set.of("is", "isNot", "in", "notIn").contains(operator);
    int count =
        operator.endsWith("Null")
            ? 0
            : operator.equals("between")
                ? 2
                : Set.of("in", "notIn").contains(operator) ? dice.between(0, 4) : 1;
    return new LawFilter.Leaf(
        name,
        operator,
        Stream.generate(() -> value(name, isListed))
            .limit(count)
            .sorted(LawFilter::compare)
            .toList());
  }

  /** A period that is listed goes by its first day; a bound may be any day. */
  private Object value(String name, boolean isListed) {
    Optional<TimeGrain> grain = LawCalendar.grainOf(name);
    if (grain.isPresent()) {
      return isListed || dice.chance(50)
          ? data.calendar.start(grain.get(), data.day())
          : data.day();
    }
    if (name.equals("shop.open")) {
      return dice.chance(50);
    }
    if (name.equals("shop.size") || !LawFact.ALL_DIMENSIONS.contains(name)) {
      return new BigDecimal(dice.pick(List.of("-1", "0", "0", "1", "2", "0.5", "0.125")));
    }
    LawFact fact =
        dice.pick(
            Stream.of(LawFact.values()).filter(any -> any.dimensions.contains(name)).toList());
    return Objects.requireNonNullElse(
        dice.pick(data.rows(fact)).get(name), dice.pick(LawData.TEXTS));
  }
}
