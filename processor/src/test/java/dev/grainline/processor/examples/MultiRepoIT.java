package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonParser;
import dev.grainline.processor.cli.Main;
import dev.grainline.processor.compile.Jars;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two projects of the example, on one database. Each test goes on from the one before. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MultiRepoIT {
  private static final String UPSTREAM = "upstream/sqlmesh";
  private static final String DOWNSTREAM = "downstream/sqlmesh";
  private static final String CRM = "upstream/src/main/java/com/acme/crm/";
  private static final String FINANCE = "downstream/src/main/java/com/acme/finance/";
  private static final String REVENUE = "SELECT family, revenue FROM gold.mart_family_revenue";
  private static final String TODAY = "2024-01-04";

  private final LiveProject project = new LiveProject(Engine.DUCKDB);
  private final Path root = project.folder();

  @AfterAll
  void close() throws IOException {
    project.close();
  }

  @Test
  @Order(1)
  void bothPlanTogether() throws Exception {
    Example.copy("multi-repo/upstream", root.resolve("upstream"));
    Example.copy("multi-repo/downstream", root.resolve("downstream"));
    try (Connection database =
            DriverManager.getConnection("jdbc:duckdb:" + root.resolve("db.duckdb"));
        Statement statement = database.createStatement()) {
      statement.execute(script("2024-01-01"));
    }

    Run.of(
            root,
            "bin/sqlmesh",
            "-p",
            UPSTREAM,
            "-p",
            DOWNSTREAM,
            "plan",
            "--auto-apply",
            "--execution-time",
            "2024-01-02")
        .succeeded();

    project.use(UPSTREAM, DOWNSTREAM);
    project.assertRows(REVENUE, "starter | 9.00\nbusiness | 80.00\nenterprise | 0.00");
  }

  @Test
  @Order(2)
  void theDownstreamJoinsTheUpstreamsHistory() throws IOException {
    project.use(UPSTREAM, DOWNSTREAM);
    project.query(script("2024-01-03"));
    project.run("2024-01-03").succeeded();

    project.assertRows(
        "SELECT invoice_id, account_name, family FROM gold.mart_invoices",
        "i1 | Bakery | starter\ni2 | Garage | business\ni3 | Bakery | business");
    project.run(TODAY).succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {UPSTREAM, DOWNSTREAM})
  @Order(3)
  void eachPlansAloneAndLeavesTheOtherBe(String path) {
    project.use(path);

    assertThat(project.preview(TODAY).changes()).isEmpty();
  }

  @Test
  @Order(4)
  void anAppendedColumnBackfillsTheUpstreamOnly() throws IOException {
    edit(CRM + "Plan.java", "String family", "String family, Integer seats");
    grainline("write", "upstream");
    project.use(UPSTREAM);

    Outcome plan = project.plan(TODAY).succeeded();

    assertThat(plan.backfills()).containsExactly("crm_silver.plan");
    assertThat(plan.changes()).containsEntry("gold.mart_family_revenue", "INDIRECT_NON_BREAKING");
    grainline("check", "downstream");
  }

  @Test
  @Order(5)
  void aChangedExpressionBackfillsTheDownstreamToo() throws IOException {
    edit(CRM + "Plan.java", "@Lower", "@dev.grainline.Upper");
    grainline("write", "upstream");
    project.use(UPSTREAM);

    assertThat(project.plan(TODAY).succeeded().backfills())
        .containsAtLeast("crm_silver.plan", "gold.mart_invoices", "gold.mart_family_revenue");
    project.assertRows(REVENUE, "STARTER | 9.00\nBUSINESS | 160.00\nENTERPRISE | 0.00");
  }

  @Test
  @Order(6)
  void explainKnowsThatAnUpstreamModelIsAParent() throws IOException {
    edit(
        FINANCE + "Invoice.java",
        "@Grain @From",
        "@References(value = com.acme.crm.Plan.class, as = \"plan\", onFail ="
            + " dev.grainline.OnFail.WARN) @Grain @From");
    List<String> explained =
        JsonParser.parseString(grainline("explain", "downstream", "--json"))
            .getAsJsonObject()
            .getAsJsonArray("backfills")
            .asList()
            .stream()
            .map(backfill -> backfill.getAsJsonObject().get("model").getAsString())
            .toList();
    grainline("write", "downstream");
    project.use(DOWNSTREAM);

    Outcome plan = project.plan(TODAY).succeeded();

    assertThat(plan.backfills()).containsExactlyElementsIn(explained);
    assertThat(plan.warned("silver.invoice")).containsExactly("silver_invoice_plan_references", 3);
  }

  @Test
  @Order(7)
  void bothMayCallTheSameGeneratedMacro() throws IOException {
    String seed =
        "package com.acme.%s; @dev.grainline.Seed(\"seeds/notes.csv\") record Note(String id) {}";
    project.write(CRM + "Note.java", seed.formatted("crm"));
    project.write(FINANCE + "Note.java", seed.formatted("finance"));
    project.write(UPSTREAM + "/seeds/notes.csv", "id\n007\n");
    project.write(DOWNSTREAM + "/seeds/notes.csv", "id\n008\n");
    grainline("write", "upstream");
    grainline("write", "downstream");
    project.use(UPSTREAM, DOWNSTREAM);

    project.plan(TODAY).succeeded();

    project.assertRows(
        "SELECT id FROM crm_bronze.note UNION ALL SELECT id FROM bronze.note", "007\n008");
  }

  private static String script(String day) throws IOException {
    return Files.readString(Example.original("multi-repo").resolve("data/" + day + ".sql"));
  }

  private void edit(String file, String from, String to) throws IOException {
    String text = Files.readString(root.resolve(file));
    assertThat(text).contains(from);
    project.write(file, text.replace(from, to));
  }

  private String grainline(String command, String repo, String... more) throws IOException {
    List<String> args =
        new ArrayList<>(
            List.of(
                command,
                root.resolve(repo + "/src/main/java").toString(),
                "--to",
                root.resolve(repo + "/sqlmesh").toString()));
    args.addAll(List.of(more));
    if (repo.equals("downstream")) {
      args.add("--classpath=" + new Jars(root).build(root.resolve("upstream/src/main/java")).jar());
    }
    StringWriter out = new StringWriter();
    int code = Main.run(new PrintWriter(out), new PrintWriter(out), args.toArray(String[]::new));
    assertWithMessage("%s", out).that(code).isEqualTo(0);
    return out.toString();
  }
}
