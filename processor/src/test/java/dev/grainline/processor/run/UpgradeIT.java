package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.sqlmesh.plan.Cautions;
import dev.grainline.processor.sqlmesh.plan.CheckedIn;
import dev.grainline.processor.sqlmesh.plan.HistoryGuard;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** History outlives the step from files that left SQLMesh's optimizer on and listed no columns. */
class UpgradeIT {
  private static final String PEOPLE = "id INT | tier | limit DECIMAL(9,2)\n";

  @Test
  void versionsAndKeysAreKept() throws Exception {
    try (LiveProject project = new LiveProject(Engine.selected().get(0))) {
      upgrade(project, deployEarlierForm(project));
    }
  }

  @Test
  void aForwardOnlyPlanKeepsTheTableOfAModelThatInheritsALookback() throws Exception {
    try (LiveProject project = new LiveProject(Engine.selected().get(0))) {
      Map<String, String> current =
          project
              .compile(
                  """
                  @Source("raw.visits") record RawVisit(int id, LocalDate day) {}
                  @Entity(from = RawVisit.class) @Scheduled(cron = "0 6 * * *")
                  record Recent(@Grain int id, LocalDate day) {}
                  @Entity(from = Recent.class) @IncrementalByTime("day")
                  record Visit(@Grain int id, LocalDate day) {}
                  """)
              .files();
      Map<String, String> earlier = new TreeMap<>(current);
      earlier.replaceAll((path, text) -> text.replace(", lookback 1", ""));
      project.install(earlier);
      project.load("raw.visits", "id INT | day DATE\n1 | 2024-01-01");
      project.plan("2024-01-04 07:00:00").succeeded();
      project.load("raw.visits", "id INT | day DATE\n2 | 2024-01-04");
      project.run("2024-01-05 07:00:00").succeeded();

      assertThat(Cautions.of(CheckedIn.read(project.folder()), current)).hasSize(1);
      project.install(current);
      project.planForwardOnly("2024-01-05 08:00:00").succeeded();
      project.run("2024-01-06 07:00:00").succeeded();

      project.assertRows("SELECT id FROM silver.visit", "1\n2");
    }
  }

  /** Gives the files in today's form. */
  private static Map<String, String> deployEarlierForm(LiveProject project) {
    Map<String, String> current =
        project
            .compile(
                """
                @Source("raw.people")
                record Person(
                    int id, String tier,
                    @Column("limit") @Decimal(precision = 9, scale = 2) BigDecimal credit) {}
                @Entity(from = Person.class) @Scd2
                record Customer(@Grain int id, String tier, BigDecimal credit) {}
                @Entity(from = Person.class) @IncrementalByKey
                record Latest(@Grain int id, String tier) {}
                """)
            .files();
    Map<String, String> earlier = new TreeMap<>(current);
    earlier.replaceAll(
        (path, text) ->
            text.replaceFirst(
                "(?s),\n  optimize_query FALSE,\n  columns \\(.*?\\)(,?\n(?:  [a-z]|\\);))", "$1"));
    assertThat(earlier.get("models/silver/customer.sql")).doesNotContain("optimize_query");
    project.install(earlier);
    project.load("raw.people", PEOPLE + "1 | new | 1.50\n2 | gone | 0");
    project.plan("2024-01-02").succeeded();
    project.load("raw.people", PEOPLE + "1 | gold | 1.50");
    project.run("2024-01-03").succeeded();
    return current;
  }

  private static void upgrade(LiveProject project, Map<String, String> current) throws Exception {
    assertThat(HistoryGuard.check(CheckedIn.read(project.folder()), current, List.of())).isEmpty();
    project.install(current);
    project.plan("2024-01-03 12:00:00").succeeded();
    project.load("raw.people", PEOPLE + "1 | gold | 2.50");
    project.run("2024-01-04").succeeded();

    project.assertRows(
        "SELECT id, tier, credit, CAST(valid_to AS DATE) FROM silver.customer",
        """
        1 | new  | 1.50 | 2024-01-03
        1 | gold | 1.50 | 2024-01-04
        1 | gold | 2.50 | NULL
        2 | gone | 0.00 | NULL
        """);
    project.assertRows("SELECT id, tier FROM silver.latest", "1 | gold\n2 | gone");
  }
}
