package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** What lets a record stand for a table as it is: its names, its rows and its lack of a key. */
class ExistingTablesIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.members")
      record RawMember(@Grain int id, String tier, Instant changed) {}

      @Source("raw.visits")
      record RawVisit(int memberId, Instant at) {}

      @Entity(from = RawMember.class, name = "%1$s.crm.member")
      @Scd2(updatedAt = "changed", validFrom = "starts", validTo = "ends")
      record Member(@Grain int id, String tier, Instant changed, @Sql("'own'") String validFrom) {}

      @Entity(from = RawVisit.class)
      @NoGrain("A door counts a member twice")
      @IncrementalByTime(value = "at", forwardOnly = true)
      record Visit(
          @References(value = Member.class, as = "member", asOf = "at") int memberId,
          Instant at, @Sql("%2$s") int edition) {}

      @Mart(from = Visit.class)
      record Visits(@Grain @From("member.tier") String tier, @Count long visits) {}

      @Mart
      @Query("SELECT id, tier FROM %1$s.crm.member WHERE ends IS NULL")
      record Today(@Grain int id, String tier) {}
      """;

  private String catalog = "";

  @Override
  protected void play() {
    spareTrino();
    project.compile(RECORDS.formatted("lake", 1));
    // Only DuckDB has a second one here.
    catalog =
        engine == Engine.DUCKDB ? "lake" : project.query("SELECT current_catalog").get(0).get(0);
    compile(1);
    project.load("raw.members", "id INT | tier | changed TIMESTAMP\n1 | new | 2024-01-01");
    project.load(
        "raw.visits",
        "member_id INT | at TIMESTAMP\n1 | 2024-01-01 10:00:00\n1 | 2024-01-01 10:00:00");
    project.plan("2024-01-02").succeeded();
    project.load(
        "raw.members", "id INT | tier | changed TIMESTAMP\n1 | gold | 2024-01-02 06:00:00");
    project.load("raw.visits", "member_id INT | at TIMESTAMP\n1 | 2024-01-02 10:00:00");
    project.run("2024-01-03").succeeded();
  }

  private void compile(int edition) {
    project.compile(
        "@Project(start = \"2024-01-01\", schemaPrefix = \"eu_\")",
        RECORDS.formatted(catalog, edition));
    if (engine == Engine.DUCKDB) {
      project.write(
          "config.yaml",
          """
          gateways: {local: {connection: {type: duckdb, catalogs: {db: db.duckdb, lake: lake.duckdb}}}}
          model_defaults: {dialect: duckdb}
          """);
    }
  }

  @Test
  void aHistoryHasItsOwnCatalogAndValidityColumns() {
    project.assertRows(
        "SELECT tier, valid_from, starts, ends FROM " + catalog + ".eu_crm.member",
        "new | own | 1970-01-01 00:00:00 | 2024-01-02 06:00:00\n"
            + "gold | own | 2024-01-02 06:00:00 | NULL");
    project.assertRows("SELECT * FROM eu_gold.mart_today", "1 | gold");
  }

  @Test
  void rowsWithoutAGrainMayRepeat() {
    project.assertRows("SELECT * FROM eu_gold.mart_visits", "new | 2\ngold | 1");
  }

  @Test
  @Order(LAST)
  void aForwardOnlyTableKeepsItsRowsThroughAnEdit() {
    compile(2);
    project.plan("2024-01-03").succeeded();
    project.load("raw.visits", "member_id INT | at TIMESTAMP\n1 | 2024-01-03 10:00:00");
    project.run("2024-01-04").succeeded();
    assertThat(
            project.query("SELECT edition FROM eu_silver.visit ORDER BY \"at\"").stream()
                .map(row -> row.get(0)))
        .containsExactly("1", "1", "1", "2")
        .inOrder();
  }
}
