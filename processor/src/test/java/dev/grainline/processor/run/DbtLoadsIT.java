package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.TargetTool;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** What only dbt's commands can do to a table. Each test goes on from the one before. */
class DbtLoadsIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.visits") record RawVisit(int id, LocalDate day, int n) {}
      @Entity(from = RawVisit.class) @IncrementalByTime("day")
      @After("INSERT INTO raw.log VALUES ('{{ 1 + 1 }} {% x %} {# \\\\'), ('; #}')")
      record Visit(@Grain int id, LocalDate day, @Min("0") int n) {}
      @Mart(from = Visit.class) @IncrementalByTime("day") record Daily(@Grain LocalDate day, @Count long visits) {}
      @Source("raw.people") record Person(int id, String tier) {}
      @Entity(from = Person.class) @Scd2 record Member(@Grain int id, String tier, @Sql("1") int rate) {}
      @Entity(from = RawVisit.class) @IncrementalByTime(value = "day", forwardOnly = true)
      record Kept(@Grain int id, LocalDate day) {}
      @Seed("seeds/codes.csv") record Code(String code) {}
      """;
  private static final String HISTORY = "SELECT tier, valid_to FROM silver.member";
  private static final String DAYS = "SELECT EXTRACT(DAY FROM day), visits FROM gold.mart_daily";

  @Override
  protected TargetTool tool() {
    return TargetTool.DBT;
  }

  @Override
  protected void play() {
    project.compile(RECORDS);
    project.write("seeds/codes.csv", "code\n007\nNA\nnull\n{{ 1 + 1 }}\nback\\\n;\n");
    project.load("raw.log", "entry");
    project.load("raw.people", "id INT | tier\n1 | tin");
    project.load("raw.visits", "id INT | day DATE | n INT\n1 | 2024-01-01 | 0");
    project.run("2024-01-02").succeeded();
  }

  private void visit(int id, String day, int n) {
    project.query("INSERT INTO raw.visits VALUES (%d, DATE '%s', %d)".formatted(id, day, n));
  }

  @Test
  @Order(1)
  void seedsAndStatementsKeepTheirText() {
    project.assertRows("SELECT code FROM bronze.code", "007\nNA\nnull\n{{ 1 + 1 }}\nback\\\n;");
    project.assertRows("SELECT entry FROM raw.log", "{{ 1 + 1 }} {% x %} {# \\\n; #}");
  }

  @Test
  @Order(2)
  void theDaysOfAPauseAreLoadedUntilTheyPassAndNoReaderRunsAhead() {
    spareTrino();
    visit(2, "2024-01-02", -1);
    visit(3, "2024-01-05", 0);
    assertThat(project.run("2024-01-07").failed())
        .containsExactly("silver.visit", Map.of("silver_visit_n_min", 1));
    project.dbt("2024-01-08", "build", "--select", "gold__mart_daily+").succeeded();
    project.assertRows(DAYS, "1 | 1");

    project.query("UPDATE raw.visits SET n = 1");
    project.query("UPDATE raw.people SET tier = 'gold'");
    project.run("2024-01-09").succeeded();
    project.assertRows("SELECT id, n FROM silver.visit", "1 | 0\n2 | 1\n3 | 1");
    project.assertRows(DAYS, "1 | 1\n2 | 1\n5 | 1");
  }

  @Test
  @Order(3)
  void anEmptyBuildIsRefusedWhereItWouldCostRows() {
    spareTrino();
    Outcome empty =
        project.dbt("2024-01-10", "run", "--empty", "--select", "silver__visit", "silver__member");
    assertThat(empty.errors().keySet()).containsExactly("silver.visit", "silver.member");
    empty
        .errors()
        .values()
        .forEach(error -> assertThat(error).contains("would lose rows under --empty"));
  }

  @Test
  @Order(4)
  void aFullRefreshTakesANewColumnAndKeepsHistoryAndForwardOnlyRows() {
    spareTrino();
    project.compile(
        RECORDS
            .replace("@Min(\"0\") int n", "int n, @Sql(\"n + 1\") int more")
            .replace("Kept(@Grain int id,", "Kept(@Grain int id, Integer n,"));
    assertThat(
            project
                .dbt("2024-01-10", "run", "--select", "silver__visit")
                .errors()
                .get("silver.visit"))
        .contains("Load it anew with --full-refresh");

    visit(4, "2024-01-09", 7);
    project.dbt("2024-01-10", "build", "--full-refresh").succeeded();
    project.assertRows("SELECT id, more FROM silver.visit", "1 | 2\n2 | 2\n3 | 2\n4 | 8");
    project.assertRows("SELECT id, n FROM silver.kept", "1 | NULL\n2 | NULL\n3 | NULL\n4 | 7");
    project.assertRows(HISTORY, "tin | 2024-01-09 00:00:00\ngold | NULL");
  }

  @Test
  @Order(5)
  void dbtTestLooksAtAllThatIsStored() {
    spareTrino();
    project.query(
        "UPDATE silver.member SET valid_to = TIMESTAMP '2024-02-01 00:00:00' WHERE tier = 'tin'");
    project.query("UPDATE silver.visit SET n = NULL WHERE id = 1");
    assertThat(project.dbt("2024-01-10", "test").failed())
        .containsExactly(
            "silver.member",
            Map.of("silver_member_versions", 1),
            "silver.visit",
            Map.of("not_null(n)", 1));
  }

  @Test
  @Order(6)
  void aRetypedColumnOfAHistoryTakesItsNewValuesWhole() {
    spareTrino();
    project.compile(
        RECORDS.replace(
            "@Sql(\"1\") int", "@Sql(\"1.5\") @Decimal(precision = 12, scale = 1) BigDecimal"));
    project.query("DELETE FROM silver.member WHERE tier = 'tin'");
    project.dbt("2024-01-11", "build", "--select", "+silver__member").succeeded();
    project.assertRows(
        "SELECT rate, valid_to FROM silver.member", "1.0 | 2024-01-11 00:00:00\n1.5 | NULL");
    assertThat(
            project
                .dbt("2024-01-11", "run", "--select", "silver__kept")
                .errors()
                .get("silver.kept"))
        .contains("would lose the values of its column n");
  }
}
