package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.Released;
import dev.grainline.processor.sqlmesh.plan.Cautions;
import dev.grainline.processor.sqlmesh.plan.CheckedIn;
import dev.grainline.processor.sqlmesh.plan.Explainer;
import dev.grainline.processor.sqlmesh.plan.Explanation;
import java.util.List;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;

/**
 * Tables that were stored under the first release's files, overlapping versions among them, keep
 * their rows under today's.
 */
class ReleasedTablesIT extends Scenario {
  private List<List<String>> overlapping;
  private List<String> cautions;
  private Explanation explained;
  private Outcome usualPlan;

  @Override
  protected void play() {
    spareDbt();
    spareTrino();
    Released tables = new Released("tables", engine.dialect());
    Output current = tables.today();
    SortedMap<String, String> released = tables.files();
    released.put("config.yaml", current.files().get("config.yaml"));
    project.install(released);
    people("1 | a | 2024-01-01\n2 | a | 2024-01-01");
    project.load("raw.visits", "id INT | day DATE\n1 | 2024-01-01\n2 | 2024-01-03");
    project.plan("2024-01-02").succeeded();
    people("3 | a | 2024-01-01");
    project.run("2024-01-03").succeeded();
    people("1 | b | 2024-01-01");
    project.run("2024-01-04").succeeded();
    people("1 | c | 2024-01-02");
    project.run("2024-01-05").succeeded();
    overlapping = project.query("SELECT tier FROM silver.member WHERE valid_to < valid_from");

    project.load("raw.visits", "id INT | day DATE\n3 | 2024-01-05");
    cautions = Cautions.of(new CheckedIn(released), current, project.folder());
    explained = Explainer.explain(new CheckedIn(released), current);
    project.install(current.files());
    usualPlan = project.preview("2024-01-05 12:00:00").succeeded();
    project.planWith("forward_only", "prod", "2024-01-05 12:00:00").succeeded();
    project.run("2024-01-06").succeeded();
  }

  private void people(String rows) {
    project.load("raw.people", "id INT | tier | changed_at TIMESTAMP(6)\n" + rows);
  }

  @Test
  void everyVersionIsKeptAndPutInOrder() {
    assertThat(overlapping).containsExactly(List.of("b"));
    project.assertRows(
        "SELECT id, tier, valid_from, valid_to FROM silver.member",
        """
        1 | a | 1970-01-01 00:00:00        | 2024-01-03 00:00:00
        1 | b | 2024-01-03 00:00:00        | 2024-01-03 00:00:00.001000
        1 | c | 2024-01-03 00:00:00.001000 | NULL
        2 | a | 1970-01-01 00:00:00        | 2024-01-03 00:00:00
        3 | a | 1970-01-01 00:00:00        | 2024-01-04 00:00:00
        """);
  }

  @Test
  void rowsThatTheSourcesLetGoAreKept() {
    project.assertRows("SELECT id, tier FROM silver.known", "1 | c\n2 | a\n3 | a");
    project.assertRows("SELECT id FROM silver.visit", "1\n2\n3");
    project.assertRows(
        "SELECT day, visits FROM gold.mart_visits",
        "2024-01-01 | 1\n2024-01-03 | 1\n2024-01-05 | 1");
  }

  @Test
  void explainAndWriteForetellThePlan() {
    assertThat(explained.backfills().stream().map(Explanation.Backfill::model).toList())
        .containsExactlyElementsIn(usualPlan.backfills());
    // It inherits a lookback.
    assertThat(usualPlan.backfills()).contains("gold.mart_visits");
    assertThat(cautions).hasSize(1);
    assertThat(
            cautions
                .get(0)
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("\\w+\\.\\w+"))
                .toList())
        .containsExactlyElementsIn(
            usualPlan.backfills().stream()
                .filter(model -> model.contains("visit"))
                .filter(model -> !model.startsWith("raw."))
                .toList());
  }
}
