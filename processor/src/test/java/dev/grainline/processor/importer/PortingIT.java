package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/porting.md}. */
class PortingIT {
  private static final String CUSTOMERS =
      "SELECT id::INT AS id, tier::TEXT AS tier FROM raw.customers";
  private static final String HISTORY = "SCD_TYPE_2_BY_COLUMN (unique_key id, columns (tier))";
  private static final String BY_DAY = "INCREMENTAL_BY_TIME_RANGE (time_column day)";
  private static final String VISITS =
      "SELECT id::INT AS id, day::DATE AS day FROM raw.visits WHERE day BETWEEN @start_date AND"
          + " @end_date";

  private LiveProject project;
  private Workspace workspace;

  @Test
  void thePagesTakeOver(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    Path models = Files.createDirectories(workspace.project().resolve("models"));
    Files.writeString(models.resolve("shop.sql"), onThePage("sql").get(0));
    Files.writeString(models.resolveSibling("config.yaml"), "model_defaults: {dialect: duckdb}");
    Files.writeString(
        models.resolveSibling("external_models.yaml"),
        "- {name: raw.sales, columns: {shop: TEXT, units: INT}}");

    workspace.takeOver().succeeded();
    assertThat(Files.readString(workspace.file("marts/Shop"))).endsWith(onThePage("java").get(0));
    assertThat(workspace.takeOver("--take-over").succeeded()).endsWith(onThePage("text").get(0));
  }

  private static List<String> onThePage(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Path.of("../docs/porting.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @Test
  void oneModelAtATime(@TempDir Path folder) throws IOException {
    try (LiveProject live = new LiveProject(Engine.DUCKDB)) {
      project = live;
      workspace = new Workspace(folder, live.folder());
      runByHandForTwoDays();
      importingChangesNothing();
      aFileOfTheUsersIsNotReplaced();
      portedModelsKeepWhatThePageSays();
      aForwardOnlyPlanKeepsOldIntervals();
      tidyingUpKeepsHistory();
    }
  }

  private void runByHandForTwoDays() {
    project.write(
        "config.yaml",
        """
        project: old
        gateways: {local: {connection: {type: duckdb, database: db.duckdb}}}
        model_defaults: {dialect: duckdb, start: '2024-01-01'}
        """);
    Map.of(
            "customer",
            HISTORY,
            "renamed",
            HISTORY,
            "latest",
            "INCREMENTAL_BY_UNIQUE_KEY (unique_key id)",
            "today",
            "FULL")
        .forEach((table, kind) -> model(table, kind, CUSTOMERS));
    model("visit", BY_DAY, VISITS);
    model("kept_visit", BY_DAY, VISITS);
    model("rate", "FULL", "SELECT 'EUR' AS currency, 2::DOUBLE AS factor");
    model("report", "FULL", "SELECT count(*) AS customers FROM silver.today");
    project.load("raw.customers", "id INT | tier\n1 | new\n2 | gone");
    project.load("raw.visits", "id INT | day DATE\n1 | 2024-01-01");
    project.createExternalModels();
    project.plan("2024-01-02").succeeded();
    project.load("raw.customers", "id | tier\n1 | gold");
    project.load("raw.visits", "id | day\n2 | 2024-01-02");
    project.run("2024-01-03").succeeded();
  }

  private void importingChangesNothing() throws IOException {
    String config = Files.readString(project.folder().resolve("config.yaml"));

    workspace.importFrom(project.folder().resolve("external_models.yaml")).succeeded();
    write().succeeded();

    assertThat(project.preview("2024-01-03").changes()).isEmpty();
    assertThat(Files.readString(project.folder().resolve("config.yaml"))).isEqualTo(config);
  }

  private void aFileOfTheUsersIsNotReplaced() throws IOException {
    workspace.add(
        "Today", "@Entity(from = RawCustomers.class) record Today(@Grain int id, String tier) {}");
    assertThat(write().failed(1)).contains("models/silver/today.sql");

    Path elsewhere = project.folder().resolve("models/today.sql");
    Files.move(file("today"), elsewhere);
    write().succeeded();
    assertThat(assertThrows(RuntimeException.class, () -> project.preview("2024-01-03")))
        .hasMessageThat()
        .contains("Duplicate");
    Files.delete(elsewhere);
  }

  private void portedModelsKeepWhatThePageSays() throws IOException {
    workspace.add("Rate", onThePage("java").get(1));
    workspace.add(
        "Rates", "@Mart(from = Rate.class) record Rates(@Grain String currency, Double factor) {}");

    String entity =
        "@Entity(from = RawCustomers.class) %s record %s(@Grain int id, String tier) {}";
    port("customer", "Customer", entity.formatted("@Scd2", "Customer"));
    port("renamed", "NewName", entity.formatted("@Scd2", "NewName"));
    port("latest", "Latest", entity.formatted("@IncrementalByKey", "Latest"));
    portByDay("visit", "Visit");
    write().succeeded();
    project.load("raw.customers", "id | tier\n1 | NULL");

    // SQLMesh's cache has the old validity columns under another name for their type.
    assertThat(assertThrows(RuntimeException.class, () -> project.preview("2024-01-03")))
        .hasMessageThat()
        .contains("destructive");
    project.clean();
    project.plan("dev", "2024-01-03").succeeded();
    assertThat(project.plan("2024-01-03").succeeded().changes())
        // Its parent's query has lost its casts.
        .containsEntry("silver.report", "INDIRECT_BREAKING");
    project.run("2024-01-04").succeeded();

    // The plan has loaded them once, since their start has moved.
    String versions = "SELECT id, tier, CAST(valid_to AS DATE) FROM silver.";
    project.assertRows(
        versions + "customer",
        "1 | new | 2024-01-03\n1 | gold | 2024-01-03\n1 | NULL | NULL\n2 | gone | NULL");

    project.assertRows(versions + "new_name", "1 | NULL | NULL");
    project.assertRows("FROM silver.latest", "1 | NULL\n2 | gone");
    project.assertRows("FROM silver.visit", "2 | 2024-01-02");
    project.assertRows("FROM silver.report", "1");
    project.assertRows("FROM gold.mart_rates", "EUR | 2.0");
  }

  private void aForwardOnlyPlanKeepsOldIntervals() throws IOException {
    portByDay("kept_visit", "KeptVisit");
    write().succeeded();

    assertThat(project.planForwardOnly("2024-01-04").succeeded().changes())
        .containsKey("silver.kept_visit");

    project.assertRows("FROM silver.kept_visit", "1 | 2024-01-01\n2 | 2024-01-02");
  }

  private void tidyingUpKeepsHistory() throws IOException {
    List<List<String>> versions = project.query("FROM silver.customer");

    edit(workspace.file("RawCustomers"), ", managed = true", "");
    edit(project.folder().resolve("external_models.yaml"), "- name: .*customers.*\n( .*\n)+", "");
    edit(file("rate"), "AS factor", "AS factor UNION ALL SELECT 'EUR', 3");
    write().succeeded();

    // The grain of the managed source is audited. In a preview SQLMesh only warns.
    assertThat(project.plan("dev", "2024-01-04").warned()).containsKey("bronze.rate__checks");
    assertThat(project.plan("2024-01-04").failed()).containsKey("bronze.rate__checks");
    edit(file("rate"), " UNION.*", "");
    project.reload();
    project.plan("2024-01-04").succeeded();
    project.run("2024-01-05").succeeded();

    assertThat(project.query("FROM silver.customer")).containsExactlyElementsIn(versions);
  }

  private static void edit(Path file, String regex, String replacement) throws IOException {
    String text = Files.readString(file);
    assertThat(text).containsMatch(regex);
    Files.writeString(file, text.replaceFirst(regex, replacement));
  }

  private void portByDay(String table, String record) throws IOException {
    port(
        table,
        record,
        """
        @Entity(from = RawVisits.class) @IncrementalByTime("day") @Scheduled(start = "2024-01-01")
        record %s(@Grain int id, LocalDate day) {}
        """
            .formatted(record));
  }

  private void port(String table, String record, String text) throws IOException {
    Files.delete(file(table));
    workspace.add(record, text);
  }

  private Workspace.Result write() {
    project.reload();
    return Workspace.grainline("write", workspace.sources(), "--to", project.folder());
  }

  private void model(String table, String kind, String query) {
    project.write(
        "models/silver/" + table + ".sql",
        "MODEL (name silver.%s, kind %s);\n%s\n".formatted(table, kind, query));
  }

  private Path file(String table) {
    return project.folder().resolve("models/silver/" + table + ".sql");
  }
}
