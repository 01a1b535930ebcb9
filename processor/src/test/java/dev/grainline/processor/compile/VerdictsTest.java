package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Right queries stay quiet, and their wrong neighbours do not. */
class VerdictsTest {
  @Test
  void ofSums() {
    check(
        "fixtures/sums.txt",
        """
        @Source("raw.o") record O(@Grain String orderId, Long fee, LocalDate day, String account) {}
        @Source("raw.l") record L(@Grain String orderId, @Grain int n, String sku, Long qty, boolean gift) {}
        @Source("raw.a") record RawAccount(String id, Long balance) {}
        @Entity(from = RawAccount.class) @Scd2 record Account(@Grain String id, Long balance) {}
        """,
        "@Mart @Query(\"%s\") record %s(Double n) {}\n",
        sql -> sql.replace("LINES", "raw.l l JOIN raw.o o ON o.order_id = l.order_id"));
  }

  @Test
  void ofUnitsAndBalances() {
    check(
        "fixtures/units.txt",
        """
        @Source("raw.p") record P(@Grain String id, String currency, Long qty, Double rate,
            @Unit(in = "currency") Long amount, @Unit(in = "currency") Long refund, @Unit("EUR") Long fee, @Unit("USD") Long usd) {}
        @Source("raw.s") record S(@Grain String sku, @Grain LocalDate day, @Balance("day") Long units, Double price) {}
        """,
        "@Mart @Query(\"SELECT row_number() OVER () AS id, n FROM (%s)\") record %s(@Grain long id,"
            + " Double n) {}\n",
        sql -> sql);
  }

  @Test
  void ofIntervals() {
    check(
        "fixtures/intervals.txt",
        """
        @Source("raw.e") record E(@Grain int id, String shop, LocalDate day, Instant ts, Long amount) {}
        @Source("raw.f") record F(@Grain int id, String shop, LocalDate day) {}
        """,
        "@Mart @IncrementalByTime(\"day\") @Scheduled(start = \"2024-01-01\") @Query(\"%s\") record"
            + " %s(@Grain LocalDate day, Long n) {}\n",
        sql ->
            sql.replaceAll("RANGE(?! BETWEEN)", "BETWEEN @start_date AND @end_date")
                .replace("TIMES", "BETWEEN @start_dtntz AND @end_dtntz"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT e.day, count(*) + max(p.n) AS n FROM raw.e e LEFT JOIN @this_model p ON p.day ="
            + " e.day - 1 WHERE e.day RANGE GROUP BY 1",
        "SELECT day, count(*) FILTER (WHERE day < @end_date) AS n FROM raw.e WHERE day RANGE GROUP"
            + " BY 1",
        "SELECT @end_date AS day, count(*) AS n FROM raw.e WHERE day <= @end_date"
      })
  void whatDependsOnItsRangeIsLoadedOneIntervalAtATime(String sql) {
    String records =
        "@Source(\"raw.e\") record E(LocalDate day) {} @Mart @IncrementalByTime(\"day\") @Scheduled(start = \"2024-01-01\") @Query(\"%s\") record Q(@Grain LocalDate day, Long n) {}"
            .formatted(sql.replace("RANGE", "BETWEEN @start_date AND @end_date"));
    assertThat(Sample.compile(records).clean().files().get("models/gold/mart_q.sql"))
        .contains("batch_size 1");
  }

  private static void check(
      String file, String sources, String record, UnaryOperator<String> expand) {
    List<String[]> cases =
        Sample.resource(file)
            .lines()
            .filter(line -> line.contains(" | "))
            .map(line -> line.split(" \\| ", 2))
            .toList();
    StringBuilder records = new StringBuilder(sources);
    for (int i = 0; i < cases.size(); i++) {
      records.append(record.formatted(expand.apply(cases.get(i)[1]), "Q" + i));
    }
    Map<String, List<String>> given = Verdicts.of(Sample.compile(records.toString()));
    List<String> misjudged = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      List<String> tags = given.getOrDefault("Q" + i, List.of("quiet"));
      if (!tags.equals(List.of(cases.get(i)[0].replace("warned", "across-intervals")))) {
        misjudged.add(tags + " for " + String.join(" | ", cases.get(i)));
      }
    }
    assertThat(cases.size()).isAtLeast(40);
    assertWithMessage("%s", String.join("\n", misjudged)).that(misjudged.size()).isEqualTo(0);
  }
}
