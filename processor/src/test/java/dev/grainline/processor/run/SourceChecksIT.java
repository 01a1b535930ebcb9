package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Nothing is built from a source whose rules were not checked in that run. */
class SourceChecksIT extends Scenario {
  private static final String PROJECT =
      "@Project(start = \"2024-01-01\", variables = \"most=100\")";
  private static final String RECORDS =
      """
      @Source("raw.pay") record Pay(@Grain int id, Long amount) {}
      @Mart(from = Pay.class) @Scheduled(cron = "@hourly") record Total(@Sum("amount") long amount) {}
      @Mart(from = Pay.class) @Scheduled(cron = "@hourly") record Counted(@Count long n) {}

      @Source("raw.loose") record Loose(int id, long amount) {}
      @Entity(from = Loose.class) @View record Viewed(@Grain int id, long amount) {}
      @Mart(from = Viewed.class) @Scheduled(cron = "@hourly") record ViewTotal(@Sum("amount") long amount) {}

      @Source("raw.capped") @Check(name = "cap", sql = "amount < CAST(@most AS INT)")
      record Capped(int id, long amount) {}
      @Mart(from = Capped.class) @Scheduled(cron = "@hourly") record CappedTotal(@Sum("amount") long amount) {}

      @Source(value = "hand.made", managed = true)
      @Audit(name = "copied", onFail = OnFail.WARN, query = "SELECT 1 AS one FROM gold.mart_made_total WHERE amount < 0")
      record Made(@Grain int id, long amount) {}
      @Mart(from = Made.class) @Scheduled(cron = "@hourly") record MadeTotal(@Sum("amount") long amount) {}
      """;
  private static final String HEAD = "id | amount DECIMAL(12,3)\n";
  private static final List<String> SOURCES =
      List.of("raw.pay", "raw.loose", "raw.capped", "raw.made");
  private static final List<String> TOTALS =
      List.of(
          "gold.mart_total",
          "gold.mart_view_total",
          "gold.mart_capped_total",
          "gold.mart_made_total");

  private List<String> audits;
  private Outcome doubled;

  @Override
  protected void play() {
    spareTrino();
    project.compile(PROJECT, RECORDS);
    if (project.isDbt()) {
      project.write(
          "models/made.sql", "{{ config(schema='hand') }} SELECT id, amount FROM raw.made");
    } else {
      project.write(
          "models/made.sql",
          "MODEL (name hand.made, kind VIEW, start '2023-01-01', columns (id TEXT, amount"
              + " DECIMAL(12, 3)));\n"
              + "SELECT m.id, m.amount FROM raw.made AS m;");
      project.write(
          "external_models.yaml",
          "- name: raw.made\n  columns: {id: TEXT, amount: 'DECIMAL(12, 3)'}\n");
    }
    load("1 | 10");
    project.plan("2024-01-02 00:00:00").succeeded();
    project.audits();
    project.run("2024-01-02 01:00:00").succeeded();
    audits = project.audits();
    // Two keys as text, and one as the declared int.
    load("1 | 10\n01 | 200");
    doubled = project.run("2024-01-02 02:00:00");
  }

  private void load(String rows) {
    SOURCES.forEach(table -> project.load(table, HEAD + rows));
  }

  @Test
  void aSourceIsCheckedOnceForAllItsReaders() {
    spareDbt();
    assertThat(
            audits.stream()
                .filter(sql -> sql.contains("\"pay\"") && sql.contains("GROUP BY"))
                .toList())
        .hasSize(1);
  }

  @Test
  void aDailyCheckHoldsBackAnHourlyReader() {
    assertThat(doubled.errors()).isEmpty();
    assertThat(doubled.failed())
        .containsExactly(
            "raw.pay",
            Map.of("raw_pay_grain", 1),
            "silver.viewed",
            Map.of("unique_combination_of_columns(id)", 1),
            project.pick("bronze.capped__checks", "raw.capped"),
            Map.of("raw_capped_cap_check", 1),
            project.pick("bronze.made__guard", "hand.made"),
            Map.of("hand_made_grain", 1));
    TOTALS.forEach(table -> project.assertRows("SELECT amount FROM " + table, "10"));
  }

  @Test
  void formattingLeavesGeneratedModelsAlone() throws IOException {
    spareDbt();
    Map<String, String> files = project.compile(PROJECT, RECORDS).files();
    project.format();
    for (String path : files.keySet()) {
      if (path.endsWith(".sql")) {
        assertThat(Files.readString(project.folder().resolve(path))).isEqualTo(files.get(path));
      }
    }
  }

  @Test
  @Order(LAST)
  void aNewReaderHasItsSourceChecked() {
    load("1 | 10");
    project.run("2024-01-02 03:00:00").succeeded();
    project.load("raw.pay", HEAD + "1 | 10\n1 | 10");
    project.compile(
        PROJECT, RECORDS + "@Mart(from = Pay.class) record Late(@Sum(\"amount\") long amount) {}");

    for (String environment : project.pick(List.of("dev", "prod"), List.of("prod"))) {
      assertThat(project.plan(environment, "2024-01-02 03:30:00").failed())
          .containsExactly("raw.pay", Map.of("raw_pay_grain", 1));
    }
    project.load("raw.pay", HEAD + "1 | 10\n2 | 5");
    project.plan("2024-01-02 03:30:00").succeeded();
    project.assertRows("SELECT amount FROM gold.mart_late", "15");
  }

  @Test
  @Order(LAST + 1)
  void aValueThatWouldBeRoundedStopsItsReaders() {
    load("1 | 0.400");
    Outcome outcome = project.run("2024-01-02 04:00:00");
    // dbt gives the type as the engine spells it.
    String rounded =
        " is "
            + project.pick("DECIMAL\\(12, 3\\)", "(?i:decimal|numeric)\\(12,3\\)")
            + ", and its value 0.400 would change";

    assertThat(outcome.errors().get("gold.mart_total")).containsMatch("raw.pay.amount" + rounded);
    assertThat(outcome.errors().get(project.pick("bronze.made__guard", "hand.made")))
        .containsMatch("hand.made.amount" + rounded);
    assertThat(outcome.errors()).containsKey("raw.loose");
    project.assertRows("SELECT amount FROM gold.mart_view_total", "10");
  }
}
