package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Each model that is warned of does give a wrong number, and its quiet twin gives the right one.
 */
class DoubtfulModelsIT extends Scenario {
  private static final String SOURCES =
      """
      @Source("raw.o") record Order(@Grain String orderId, Long fee, LocalDate day) {}
      @Source("raw.l")
      record Line(@Grain @References(value = Order.class, as = "o") String orderId, @Grain int n, String sku, Long qty) {}
      @Source("raw.a") record RawAccount(String id, Long balance) {}
      @Entity(from = RawAccount.class) @Scd2 record Account(@Grain String id, Long balance) {}
      @Source("raw.codes") record Code(@Grain String code) {}

      @Mart @Query("SELECT order_id, n, fee FROM raw.l l JOIN raw.o o USING (order_id) UNION SELECT 'none', 0, 0")
      record United(@Grain String orderId, @Grain int n, Long fee) {}
      @Mart(from = Line.class) record Picked(@Grain String sku, @Aggregate("max(o.fee)") Long fee) {}
      @Mart @Query("SELECT sku, sum(qty) AS qty FROM raw.l GROUP BY ROLLUP (sku)") record Rolled(@Grain String sku, Long qty) {}
      @Mart(from = Line.class) record Mean(@Grain String sku, @Aggregate("avg(qty)") Double qty, @Count long lines) {}
      @Mart(from = Account.class) record Versions(@Grain String id, @Grain Instant validFrom, Instant validTo, Long balance) {}
      @Mart(from = Order.class) record Daily(@Grain LocalDate day, @Aggregate("count(DISTINCT order_id)") long orders) {}
      """;
  private static final String BY_DAY = "@IncrementalByTime(\"day\") ";
  private static final String RANGE = "day BETWEEN @start_date AND @end_date";

  /** Two records, in which {@code %s} stands for the name, and the total of each one's column x. */
  private record Fault(String tag, String wrong, double got, String right, double expected) {}

  private static final List<Fault> FAULTS =
      List.of(
          new Fault(
              "fan-out",
              over("Line", "sum(CASE WHEN sku = 'A' THEN o.fee END)"),
              15,
              over("Line", "sum(CASE WHEN sku = 'A' AND n = 1 THEN o.fee END)"),
              10),
          new Fault(
              "fan-out",
              over("Line", "var_pop(o.fee)"),
              0.64,
              over("Order", "var_pop(fee)"),
              8.0 / 9),
          new Fault(
              "fan-out", over("Line", "sum(DISTINCT o.fee)"), 12, over("Order", "sum(fee)"), 17),
          new Fault(
              "fan-out",
              over("Line", "count(o.fee)"),
              5,
              over("Line", "count(DISTINCT order_id)"),
              3),
          new Fault(
              "fan-out",
              query(
                  "SELECT sum((SELECT o.fee FROM raw.o o WHERE o.order_id = l.order_id)) AS x FROM"
                      + " raw.l l"),
              27,
              query(
                  "SELECT sum(fee) AS x FROM raw.o o JOIN raw.l l ON l.order_id = o.order_id AND n"
                      + " = (SELECT min(n) FROM raw.l)"),
              17),
          new Fault("fan-out", sum("United", "fee", ""), 27, sum("United", "fee", "n = 1"), 17),
          new Fault("fan-out", sum("Picked", "fee", ""), 12, sum("Order", "fee", ""), 17),
          new Fault(
              "subtotals",
              sum("Rolled", "qty", ""),
              300,
              sum("Rolled", "qty", "sku IS NOT NULL"),
              150),
          new Fault(
              "may-not-add-up",
              over("Mean", "avg(qty)"),
              32.5,
              over("Mean", "sum(qty * lines) / sum(lines)"),
              30),
          new Fault(
              "across-versions",
              query("WITH a AS (SELECT * FROM silver.account) SELECT sum(balance) AS x FROM a"),
              270,
              query(
                  "WITH a AS (SELECT * FROM silver.account) SELECT sum(balance) AS x FROM a WHERE"
                      + " valid_to IS NULL"),
              170),
          new Fault(
              "across-versions",
              sum("Versions", "balance", ""),
              270,
              sum("Versions", "balance", "valid_to IS NULL"),
              170),
          new Fault(
              "non-additive",
              query(
                  "SELECT sum(c) AS x FROM (SELECT count(DISTINCT order_id) AS c FROM raw.l GROUP"
                      + " BY sku) t"),
              4,
              sum("Daily", "orders", ""),
              3),
          new Fault(
              "across-intervals",
              daily(
                  "SELECT day, sum(fee) AS x FROM raw.o WHERE day >= @start_date AND day <"
                      + " @end_date GROUP BY day"),
              5,
              daily("SELECT day, sum(fee) AS x FROM raw.o WHERE day = @start_date GROUP BY day"),
              17),
          new Fault(
              "across-intervals",
              daily(
                  "SELECT day, sum(sum(fee)) OVER (ORDER BY day) AS x FROM raw.o WHERE "
                      + RANGE
                      + " GROUP BY day"),
              22,
              daily(
                  "SELECT day, sum(sum(fee)) OVER (ORDER BY day) AS x FROM raw.o WHERE day <="
                      + " @end_date GROUP BY day"),
              32),
          new Fault(
              "stale-keys",
              "@Mart(from = RawAccount.class) @IncrementalByKey record %s(@Grain Long balance,"
                  + " @Count long x) {}",
              3,
              "@Mart(from = RawAccount.class) record %s(@Grain Long balance, @Count long x) {}",
              2));

  /** Only DuckDB compares text with a number. */
  private static final Fault ON_DUCKDB =
      new Fault(
          "fan-out",
          query("SELECT sum(fee) AS x FROM raw.o JOIN raw.codes ON code = fee"),
          14,
          query("SELECT sum(fee) AS x FROM raw.o JOIN raw.codes ON code = CAST(fee AS TEXT)"),
          7);

  private static String over(String input, String aggregate) {
    return "@Mart(from = "
        + input
        + ".class) record %s(@Aggregate(\""
        + aggregate
        + "\") Double x) {}";
  }

  private static String sum(String input, String component, String where) {
    return "@Mart(from = "
        + input
        + ".class"
        + (where.isEmpty() ? "" : ", where = \"" + where + "\"")
        + ") record %s(@Sum(\""
        + component
        + "\") Long x) {}";
  }

  private static String query(String sql) {
    return "@Mart @Query(\"" + sql + "\") record %s(Long x) {}";
  }

  private static String daily(String sql) {
    return "@Mart " + BY_DAY + "@Query(\"" + sql + "\") record %s(@Grain LocalDate day, Long x) {}";
  }

  private List<Fault> faults() {
    return engine == Engine.DUCKDB
        ? Stream.concat(FAULTS.stream(), Stream.of(ON_DUCKDB)).toList()
        : FAULTS;
  }

  private String records(boolean silenced) {
    StringBuilder records = new StringBuilder(SOURCES);
    for (int i = 0; i < faults().size(); i++) {
      Fault fault = faults().get(i);
      records.append(silenced ? "@SuppressWarnings(\"" + fault.tag() + "\") " : "");
      records
          .append(fault.wrong().formatted("Wrong" + i))
          .append(fault.right().formatted("Right" + i))
          .append('\n');
    }
    return records.toString();
  }

  @Override
  protected void play() {
    spareTrino();
    project.compile(records(true));
    project.load(
        "raw.o",
        "order_id | fee BIGINT | day DATE\n"
            + "a | 5 | 2024-01-01\n"
            + "b | 5 | 2024-01-02\n"
            + "c | 7 | 2024-01-03");
    project.load(
        "raw.l",
        "order_id | n INT | sku | qty BIGINT\n"
            + "a | 1 | A | 10\n"
            + "a | 2 | A | 20\n"
            + "b | 1 | A | 30\n"
            + "b | 2 | B | 40\n"
            + "c | 1 | B | 50");
    project.load("raw.codes", "code\n7\n007");
    project.load("raw.a", "id | balance BIGINT\nx | 100\ny | 50");
    project.plan("2024-01-03").succeeded();
    project.load("raw.a", "id | balance BIGINT\nx | 120\ny | 50");
    project.run("2024-01-04").succeeded();
  }

  @Test
  void onlyTheWrongOnesAreReported() {
    List<String> reported =
        Records.diagnostics(
                engine.dialect(),
                Records.sources("@Project(start = \"2024-01-01\")", records(false)),
                output -> {})
            .stream()
            .map(
                problem -> problem.getMessage(Locale.ROOT).replaceFirst("(?s)^(\\S+ \\w+).*", "$1"))
            .toList();
    assertThat(reported)
        .containsExactlyElementsIn(
            IntStream.range(0, faults().size())
                .mapToObj(i -> "[" + faults().get(i).tag() + "] Wrong" + i)
                .toList());
  }

  @Test
  void theirNumbersAreWrongAndThoseOfTheirTwinsRight() {
    for (int i = 0; i < faults().size(); i++) {
      Fault fault = faults().get(i);
      assertWithMessage("%s", fault.wrong())
          .that(total("gold.mart_wrong" + i))
          .isWithin(1e-6)
          .of(fault.got());
      assertWithMessage("%s", fault.right())
          .that(total("gold.mart_right" + i))
          .isWithin(1e-6)
          .of(fault.expected());
    }
  }

  private double total(String table) {
    return Double.parseDouble(project.query("SELECT sum(x) FROM " + table).get(0).get(0));
  }
}
