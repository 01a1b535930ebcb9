package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** References are audited against the right tables and followed without changing the rows. */
class ReferencesIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.countries") record Country(@Grain String code, String name) {}
      @Source("raw.rates") record Rate(@Grain String currency, @Grain int term, Integer points) {}

      @Source("raw.teams")
      record RawTeam(
          int id, String name, Integer leadId,
          @References(value = Country.class, onFail = OnFail.WARN) String countryId) {}
      @Source("raw.staff")
      record RawStaff(int id, String name, Integer bossId, Integer teamId, Integer months, String paidIn) {}

      @Entity(from = RawTeam.class)
      record Team(
          @Grain int id, String name,
          @References(value = Staff.class, onFail = OnFail.WARN) Integer leadId,
          @References(value = Country.class, onFail = OnFail.WARN) String countryId) {}

      @Entity(from = RawStaff.class)
      @References(value = Rate.class, as = "rate", by = {"months=term", "paidIn=currency"})
      record Staff(
          @Grain int id, String name, @References(Staff.class) Integer bossId,
          @References(Team.class) Integer teamId, Integer months, String paidIn) {}

      @Mart(from = Staff.class)
      record Directory(
          @Grain int id, @From("boss.name") String boss, @From("boss.boss.name") String top,
          @From("team.country.name") String country, @From("team.lead.name") String lead,
          @From("rate.points") Integer points, @Sql("name || '@' || team.name") String address) {}
      """;
  private static final String TEAMS =
      """
      id INT | name | lead_id INT | country_id
      1      | core | 2           | NO
      2      | edge | 99          | XX
      """;

  private Outcome first;

  @Override
  protected void play() {
    project.compile(RECORDS);
    project.load("raw.countries", "code | name\nNO | Norway");
    project.load(
        "raw.rates", "currency | term INT | points INT\nEUR | 3 | 10\nEUR | 6 | 20\nUSD | 3 | 30");
    project.load("raw.teams", TEAMS);
    project.load(
        "raw.staff",
        """
        id INT | name | boss_id INT | team_id INT | months INT | paid_in
        1      | ann  | NULL        | NULL        | NULL       | GBP
        2      | bob  | 1           | 1           | 6          | EUR
        3      | cy   | 2           | 2           | 3          | USD
        """);
    first = project.plan("2024-01-02").succeeded();
  }

  @Test
  @Order(1)
  void pathsFollowSelfReferencesChainsAndCompositeKeys() {
    project.assertRows(
        "SELECT * FROM gold.mart_directory",
        """
        1 | NULL | NULL | NULL   | NULL | NULL | NULL
        2 | ann  | NULL | Norway | bob  | 20   | bob@core
        3 | bob  | ann  | NULL   | NULL | 30   | cy@edge
        """);
  }

  @Test
  @Order(2)
  void orphansWarnOnTheFirstPlanAlsoInSourcesAndCycles() {
    Map<String, Integer> country = Map.of("silver_team_country_references", 1);
    Map<String, Integer> lead = Map.of("silver_team_lead_references", 1);
    Map<String, Integer> ofSource = Map.of("raw_teams_country_references", 1);
    assertThat(first.warned())
        .isEqualTo(
            project.pick(
                Map.of(
                    "bronze.raw_team__checks",
                    ofSource,
                    "silver.team",
                    country,
                    "silver.team__checks",
                    lead),
                Map.of(
                    "raw.teams",
                    ofSource,
                    "silver.team",
                    Map.of(
                        "silver_team_country_references", 1, "silver_team_lead_references", 1))));
  }

  @Test
  @Order(3)
  void anOrphanThatExistsOnlyInADevEnvironmentFailsThere() {
    spareDbt();
    project.compile(
        RECORDS.replace("from = RawTeam.class", "from = RawTeam.class, where = \"id = 1\""));
    assertThat(project.plan("dev", "2024-01-02").failed())
        .containsExactly("silver.staff", Map.of("silver_staff_team_references", 1));
    project.assertRows("SELECT count(*) FROM silver.team", "2");
  }

  @Test
  @Order(4)
  void orphansFailTheRun() {
    project.query("INSERT INTO raw.staff VALUES (4, 'di', 9, 9, 6, 'USD')");
    assertThat(project.run("2024-01-03").failed())
        .containsExactly(
            "silver.staff",
            Map.of(
                "silver_staff_boss_references",
                1,
                "silver_staff_team_references",
                1,
                "silver_staff_rate_references",
                1));
  }
}
