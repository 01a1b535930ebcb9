package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A project that starts on the day of its first plan, under defaults that must not apply. */
class SchedulesIT extends Scenario {
  private static final String PROJECT =
      "@Project(start = \"2024-03-10\", variables = \"MOST=100\", macros = \"twice=INT\")";
  private static final String RECORDS =
      """
      @Source("raw.bills")
      @Check(name = "small", sql = "amount <= @MOST", onFail = OnFail.WARN)
      @Check(name = "doubled", sql = "@twice(amount) <> 14", onFail = OnFail.WARN)
      record Bill(@Grain int id, Instant at, LocalDate due, int amount) {}

      @Entity(from = Bill.class) record Today(@Grain int id) {}
      @Entity(from = Bill.class) @Scheduled(cron = "@monthly") record Monthly(@Grain int id) {}
      @Entity(from = Bill.class) @Scheduled(cron = "0 6 * * mon", start = "2030-01-01")
      @IncrementalByKey @Property(name = "on_destructive_change", value = "warn", target = TargetTool.SQLMESH)
      record Weekly(@Grain int id) {}

      @Mart(from = Bill.class) @IncrementalByTime("day")
      @Property(name = "forward_only", value = "TRUE", target = TargetTool.SQLMESH)
      record Daily(
          @Grain @Sql("date_trunc('day', \\"at\\")") Instant day, @Count long bills) {}

      @Entity(from = Bill.class, where = "due < @execution_date") @View
      record Overdue(@Grain int id) {}

      @Entity(from = Bill.class) @IncrementalByTime("due") @Scheduled(cron = "@monthly")
      record Unfinished(@Grain int id, LocalDate due) {}
      @Mart(from = Unfinished.class) record Finished(@Count long bills) {}
      """;

  private Outcome planned;
  private List<List<String>> filled;

  @Override
  protected void play() {
    spareTrino();
    if (project.isDbt()) {
      project.compile(PROJECT, RECORDS.replace("@twice(amount)", "amount * 2"));
      project.append("dbt_project.yml", "vars:\n  most: 5\n");
    } else {
      configureSqlMesh();
    }
    project.reload();
    project.load(
        "raw.bills",
        """
        id INT | at TIMESTAMP(6)     | due DATE   | amount INT
        1      | 2024-03-10 00:30:00 | 2024-03-09 | 6
        2      | 2024-03-10 09:30:00 | 2024-03-10 | 7
        3      | 2024-03-10 23:30:00 | 2024-03-11 | 1
        """);
    planned = project.plan("2024-03-10 03:00:00").succeeded();
    filled =
        project.query(
            "SELECT (SELECT count(*) FROM silver.today), (SELECT count(*) FROM silver.monthly),"
                + " (SELECT count(*) FROM silver.weekly), (SELECT count(*) FROM silver.overdue)");
    project.run("2024-03-11 00:10:00").succeeded();
  }

  private void configureSqlMesh() {
    String config = project.compile(PROJECT, RECORDS).files().get("config.yaml");
    project.write(
        "config.yaml",
        config.replace(
            "model_defaults:\n",
            """
            variables:
              most: 5
            model_defaults:
              cron: '@hourly'
              cron_tz: Asia/Tokyo
              interval_unit: hour
              start: '2030-01-01'
            """));
    project.write(
        "macros/twice.py",
        """
        from sqlmesh import macro

        @macro()
        def twice(evaluator, value):
            return value * 2
        """);
  }

  @Test
  void theFirstPlanFillsAllThatIsNotLoadedByTime() {
    assertThat(filled).containsExactly(List.of("3", "3", "3", "1"));
    project.assertRows("SELECT bills FROM gold.mart_finished", "0");
  }

  @Test
  void aDayIsLoadedWholeAndAtMidnightUtc() {
    project.assertRows("SELECT day, bills FROM gold.mart_daily", "2024-03-10 00:00:00 | 3");
  }

  @Test
  void aViewGoesByTheLatestRun() {
    project.assertRows("SELECT id FROM silver.overdue", "1\n2");
  }

  @Test
  void theAuditsOfASourceGetVariablesAndMacros() {
    assertThat(planned.warned().values())
        .containsExactly(Map.of("raw_bills_small_check", 2, "raw_bills_doubled_check", 1));
  }

  @Test
  @Order(LAST)
  void aPropertyOfTheKindTakesEffect() {
    spareDbt();
    project.query("DELETE FROM raw.bills WHERE id = 3");
    String model = "models/gold/mart_daily.sql";
    project.write(
        model,
        Records.compile(
                engine.dialect(),
                PROJECT,
                RECORDS.replace(
                    "long bills) {}\n\n", "long bills, @Sum(\"amount\") Long amount) {}\n\n"))
            .files()
            .get(model));
    project.reload();

    assertThat(project.plan("2024-03-11 00:20:00").succeeded().changes())
        .containsKey("gold.mart_daily");
    project.assertRows("SELECT bills, amount FROM gold.mart_daily", "3 | NULL");
  }

  @Test
  @Order(LAST + 1)
  void anOldSqlmeshDoesNotLoadTheProject() {
    spareDbt();
    project.loadAs("0.207.0");
    assertThat(assertThrows(Refusal.class, () -> project.loadAs("0.206.0")))
        .hasMessageThat()
        .contains("This is SQLMesh 0.206.0, and models from Grainline need 0.207.0 or later");
  }
}
