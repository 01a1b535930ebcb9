package dev.grainline.processor.metrics;

import static dev.grainline.processor.metrics.LawMetric.FLOATING;
import static dev.grainline.processor.metrics.LawMetric.WHOLE;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Draws the metrics that aggregate a fact's rows, each with its meaning in Java. */
record AggregateGrammar(Dice dice) {
  /** A condition in SQL, and in Java. */
  record RowTest(String sql, Predicate<Map<String, Object>> test) {
    static final RowTest NONE = new RowTest("", row -> true);
  }

  private record Measure(String path, String column, int scale) {
    List<BigDecimal> values(List<Map<String, Object>> rows) {
      return rows.stream()
          .map(row -> row.get(column))
          .filter(Objects::nonNull)
          .map(value -> new BigDecimal(value.toString()))
          .toList();
    }
  }

  private record Shape(
      String annotation,
      int scale,
      Function<List<Map<String, Object>>, @Nullable BigDecimal> function) {}

  private static final Map<LawFact, List<Measure>> MEASURES =
      Map.of(
          LawFact.SALE,
              List.of(
                  new Measure("amount", "amount", 2),
                  new Measure("amount", "amount", 2),
                  new Measure("points", "points", WHOLE),
                  new Measure("rate", "rate", FLOATING)),
          LawFact.ITEM,
              List.of(new Measure("quantity", "quantity", WHOLE), new Measure("price", "price", 2)),
          LawFact.REFUND, List.of(new Measure("paid", "paid", 2)),
          LawFact.STOCK, List.of(new Measure("units", "units", WHOLE)));

  RowTest condition(LawFact fact) {
    String number = fact == LawFact.STOCK ? "shop_id" : dice.pick(MEASURES.get(fact)).column();
    String shop = fact == LawFact.ITEM ? "sale.shop" : "shop";
    return dice.pick(
        List.of(
            new RowTest(
                number + " > 0",
                row -> row.get(number) instanceof Number value && value.doubleValue() > 0),
            new RowTest(
                number + " IS NULL OR " + number + " < 2",
                row -> !(row.get(number) instanceof Number value) || value.doubleValue() < 2),
            new RowTest(shop + ".open", row -> Boolean.TRUE.equals(row.get("shop.open")))));
  }

  LawMetric count(String name, LawFact fact) {
    return new LawMetric(
        name,
        "@Count",
        WHOLE,
        3,
        new LawMetric.OfRows(fact, false, rows -> BigDecimal.valueOf(rows.size())));
  }

  LawMetric draw(String name, LawFact fact) {
    Measure measure = dice.pick(MEASURES.get(fact));
    boolean isBalance = fact == LawFact.STOCK && dice.chance(75);
    Shape shape =
        isBalance
            ? new Shape(
                "@Sum(\"units\")", WHOLE, rows -> rows.isEmpty() ? null : sum(measure.values(rows)))
            : fact == LawFact.STOCK
                ? distinct(new Measure("state", "state", WHOLE))
                : shape(measure);
    RowTest where = dice.chance(25) ? condition(fact) : RowTest.NONE;
    return new LawMetric(
        name,
        shape.annotation() + (where == RowTest.NONE ? "" : " @Where(\"" + where.sql() + "\")"),
        shape.scale(),
        5,
        new LawMetric.OfRows(
            fact,
            isBalance,
            rows -> shape.function().apply(rows.stream().filter(where.test()).toList())));
  }

  private Shape shape(Measure measure) {
    String path = "(\"" + measure.path() + "\")";
    int scale = measure.scale();
    Function<List<Map<String, Object>>, List<BigDecimal>> values = measure::values;
    UnaryOperator<String> sql =
        text -> "@Aggregate(\"" + text.replace("#", measure.column()) + "\")";
    return switch (dice.between(0, 11)) {
      case 0 -> new Shape("@Count", WHOLE, rows -> BigDecimal.valueOf(rows.size()));
      case 1, 2 -> distinct(measure);
      case 3, 4 ->
          new Shape(
              "@Avg" + path,
              scale == FLOATING || dice.chance(25) ? FLOATING : dice.between(0, 4),
              values.andThen(
                  all -> LawFormula.Ratio.quotient(sum(all), BigDecimal.valueOf(all.size()))));
      case 5 ->
          new Shape(
              sql.apply("max(#)"),
              scale,
              values.andThen(all -> all.isEmpty() ? null : Collections.max(all)));
      case 6 ->
          new Shape(
              sql.apply("min(#)"),
              scale,
              values.andThen(all -> all.isEmpty() ? null : Collections.min(all)));
      case 7 ->
          new Shape(
              sql.apply("max(#) - min(#)"),
              scale,
              values.andThen(
                  all ->
                      all.isEmpty() ? null : Collections.max(all).subtract(Collections.min(all))));
      case 8 ->
          dice.chance(50)
              ? new Shape(
                  sql.apply("count(#)"),
                  WHOLE,
                  values.andThen(all -> BigDecimal.valueOf(all.size())))
              : new Shape(
                  sql.apply("sum(# * 2)"), scale, values.andThen(all -> sum(all).add(sum(all))));
      default -> new Shape("@Sum" + path, scale, values.andThen(AggregateGrammar::sum));
    };
  }

  private static Shape distinct(Measure measure) {
    return new Shape(
        "@CountDistinct(\"" + measure.path() + "\")",
        WHOLE,
        rows ->
            BigDecimal.valueOf(
                rows.stream()
                    .map(row -> row.get(measure.column()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .count()));
  }

  private static BigDecimal sum(List<BigDecimal> values) {
    return values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
