package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** SCD2 and by-key models over four daily loads, the third of them broken. */
class StatefulKindsIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.accounts")
      record Account(Integer id, String tier, String note, Instant changedAt) {}

      @Entity(from = Account.class) @Scd2(untracked = "note")
      record ByColumn(@Grain Integer id, @Length(max = 6) String tier, String note) {}

      @Entity(from = Account.class) @Scd2(closeDeleted = true)
      record Closing(@Grain Integer id, String tier) {}

      @Entity(from = Account.class) @Scd2(updatedAt = "changedAt")
      record ByTime(@Grain Integer id, String tier, Instant changedAt) {}

      @Entity(from = Account.class) @IncrementalByKey
      record ByKey(@Grain Integer id, String tier) {}

      @Mart(from = Closing.class) @Current @View
      record Now(@Grain Integer id, String tier) {}
      """;
  private static final String HEADER = "id INT | tier | note | changed_at TIMESTAMP(6)\n";
  private static final List<String> TABLES = List.of("by_column", "closing", "by_time", "by_key");

  private Outcome broken;
  private List<Set<List<String>>> beforeBroken;
  private List<Set<List<String>>> afterBroken;

  @Override
  protected void play() {
    project.compile(RECORDS);
    project.load(
        "raw.accounts",
        HEADER
            + """
            1 | NULL | a    | 2024-01-01 08:00:00
            2 | gold | NULL | 2024-01-01 08:00:00
            3 | gold | a    | 2024-01-01 08:00:00
            4 | gold | a    | 2024-01-01 08:00:00
            """);
    project.plan("2024-01-02").succeeded();
    project.load(
        "raw.accounts",
        HEADER
            + """
            1 | gold | b    | 2024-01-02 23:59:59.999999
            2 | NULL | b    | 2024-01-01 08:00:00
            3 | gold | b    | 2024-01-01 08:00:00
            """);
    project.run("2024-01-03").succeeded();
    beforeBroken = contents();
    project.load(
        "raw.accounts",
        HEADER
            + """
            1    | platinum | c | 2024-01-03 08:00:00
            2    | tin      | c | 2024-01-03 08:00:00
            2    | lead     | c | 2024-01-03 08:00:00
            NULL | tin      | c | 2024-01-03 08:00:00
            """);
    broken = project.run("2024-01-04");
    afterBroken = contents();
    project.load(
        "raw.accounts",
        HEADER
            + """
            1 | gold | b    | 2024-01-02 23:59:59.999999
            2 | tin  | c    | 2024-01-04 08:00:00
            3 | gold | b    | 2024-01-01 08:00:00
            5 | tin  | NULL | 2024-01-04 08:00:00
            """);
    project.run("2024-01-05").succeeded();
  }

  private List<Set<List<String>>> contents() {
    return TABLES.stream()
        .map(table -> Set.copyOf(project.query("SELECT * FROM silver." + table)))
        .toList();
  }

  @Test
  void theGateStopsABrokenLoadBeforeAnyWrite() {
    assertThat(broken.failed().keySet())
        .containsExactlyElementsIn(
            TABLES.stream().map(table -> "silver." + table + "__staged").toList());
    for (String table : TABLES) {
      assertThat(broken.failed("silver." + table + "__staged"))
          .containsAtLeast("not_null(id)", 1, "unique_combination_of_columns(id)", 1);
    }
    assertThat(broken.failed("silver.by_column__staged")).hasSize(3);
    assertThat(afterBroken).isEqualTo(beforeBroken);
  }

  @Test
  void closedVersionsKeepTheirNullsAndUntrackedColumnsOpenNone() {
    String versions =
        """
        1 | NULL | a    | ,id,note,      | 1970-01-01 00:00:00 | 2024-01-03 00:00:00
        1 | gold | b    | ,id,tier,note, | 2024-01-03 00:00:00 | NULL
        2 | gold | NULL | ,id,tier,      | 1970-01-01 00:00:00 | 2024-01-03 00:00:00
        2 | NULL | b    | ,id,note,      | 2024-01-03 00:00:00 | 2024-01-05 00:00:00
        2 | tin  | c    | ,id,tier,note, | 2024-01-05 00:00:00 | NULL
        3 | gold | a    | ,id,tier,note, | 1970-01-01 00:00:00 | NULL
        4 | gold | a    | ,id,tier,note, | 1970-01-01 00:00:00 | NULL
        5 | tin  | NULL | ,id,tier,      | 2024-01-05 00:00:00 | NULL
        """;
    // Only SQLMesh needs to be told which values are NULL.
    project.assertRows(
        "SELECT id, tier, note, %svalid_from, valid_to FROM silver.by_column"
            .formatted(project.pick("_present, ", "")),
        project.pick(versions, versions.replaceAll("\\| ,\\S+ +", "")));
  }

  @Test
  void aDeletedKeyIsClosedOnlyIfAsked() {
    project.assertRows("SELECT valid_to FROM silver.closing WHERE id = 4", "2024-01-03 00:00:00");
    project.assertRows(
        "SELECT id, tier FROM gold.mart_now", "1 | gold\n2 | tin\n3 | gold\n5 | tin");
  }

  @Test
  void byTimeOpensAVersionWhenTheTimeAdvances() {
    project.assertRows(
        "SELECT id, tier, valid_from, valid_to FROM silver.by_time WHERE id <= 2",
        """
        1 | NULL | 1970-01-01 00:00:00        | 2024-01-02 23:59:59.999999
        1 | gold | 2024-01-02 23:59:59.999999 | NULL
        2 | gold | 1970-01-01 00:00:00        | 2024-01-04 08:00:00
        2 | tin  | 2024-01-04 08:00:00        | NULL
        """);
  }

  @Test
  void byKeyMergesAndKeepsKeysThatTheSourceLetGo() {
    project.assertRows(
        "SELECT id, tier FROM silver.by_key", "1 | gold\n2 | tin\n3 | gold\n4 | gold\n5 | tin");
  }
}
