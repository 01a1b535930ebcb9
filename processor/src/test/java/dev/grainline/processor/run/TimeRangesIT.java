package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Time-incremental models over two loads, the second of them broken. */
class TimeRangesIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.events") record Event(int id, Instant seen, Instant zoned, String said) {}

      @Entity(from = Event.class) @IncrementalByTime(value = "seen", batchSize = 1)
      record Plain(@Grain int id, Instant seen) {}

      @Entity(from = Event.class) @IncrementalByTime(value = "zoned", lookback = 1)
      record Patient(@Grain int id, Instant zoned) {}

      @Entity(from = Event.class) @IncrementalByTime("said")
      @Scheduled(start = "2024-01-01T00:00:00+01:00")
      record Parsed(@Grain int id, Instant said) {}

      @Mart(from = Plain.class) @IncrementalByTime("day")
      record Daily(@Grain @Sql("CAST(seen AS DATE)") LocalDate day, @Count long events) {}

      @Mart @IncrementalByTime("seen")
      @Query("SELECT id, seen FROM silver.plain WHERE seen BETWEEN @start_dtntz AND @end_dtntz")
      record Queried(@Grain int id, Instant seen) {}

      @Mart @IncrementalByTime(value = "day", batchSize = 1)
      @Query(\"""
          SELECT day, events + (
            SELECT coalesce(max(total), 0) FROM gold.mart_running WHERE day < @start_date) AS total
          FROM gold.mart_daily WHERE day BETWEEN @start_date AND @end_date
          \""")
      record Running(@Grain LocalDate day, long total) {}

      @Source("raw.twice") record Twice(int id, LocalDate day) {}
      @Entity(from = Twice.class) @IncrementalByTime("day")
      record Repeated(@Grain int id, LocalDate day) {}

      @Source("raw.untimed") record Untimed(int id, LocalDate day) {}
      @Entity(from = Untimed.class) @IncrementalByTime("day") @Scheduled(cron = "0 6 * * *")
      record Vanishing(@Grain int id, LocalDate day) {}

      @Entity(from = Twice.class) @IncrementalByTime("day") @Dedupe(earliestBy = "day")
      record FirstSeen(@Grain int id, LocalDate day) {}

      @Entity(from = Event.class) @IncrementalByTime("seen") @Scheduled(end = "2024-01-01")
      record Ended(@Grain int id, Instant seen) {}
      """;
  private static final String FIRST_DAYS =
      """
      1 | 2024-01-01 00:00:00
      2 | 2024-01-01 23:59:59.999999
      3 | 2024-01-02 00:00:00
      4 | 2024-01-02 23:59:59.999999
      5 | 2024-01-03 00:00:00
      """;
  private static final String EARLY = "0 | 2023-12-31 00:00:00\n";
  private static final String LATE = "6 | 2024-01-02 12:00:00\n";

  private Outcome broken;

  @Override
  protected void play() {
    spareTrino();
    project.compile(RECORDS);
    loadEvents(EARLY + FIRST_DAYS);
    project.load("raw.twice", "id INT | day DATE\n1 | 2024-01-01\n2 | 2024-01-02");
    project.load("raw.untimed", "id INT | day DATE\n1 | 2024-01-01");
    project.plan("2024-01-03 07:00:00").succeeded();
    loadEvents(EARLY + FIRST_DAYS + LATE);
    project.query("INSERT INTO raw.twice VALUES (1, DATE '2024-01-03')");
    project.query("INSERT INTO raw.untimed VALUES (2, NULL)");
    broken = project.run("2024-01-04 07:00:00");
  }

  private void loadEvents(String grid) {
    project.load(
        "raw.events",
        List.of(
            "id INT",
            "seen TIMESTAMP(6)",
            "zoned " + engine.pick("TIMESTAMPTZ", "TIMESTAMPTZ", "TIMESTAMP(6) WITH TIME ZONE"),
            "said"),
        Grid.parse(grid).stream()
            .map(
                row ->
                    List.of(
                        row.get(0),
                        row.get(1),
                        row.get(1) + "+00:00",
                        row.get(1).replace(' ', 'T') + "Z"))
            .toList());
  }

  @Test
  void rowsAtTheEdgesOfADayLandOnce() {
    project.assertRows("SELECT id, seen FROM silver.plain", FIRST_DAYS);
    project.assertRows("SELECT id, seen FROM gold.mart_queried", FIRST_DAYS);
  }

  @Test
  void lookbackPicksUpALateRow() {
    project.assertRows("SELECT id, zoned FROM silver.patient", FIRST_DAYS + LATE);
  }

  @Test
  void aStartWithAnOffsetBeginsInItsUtcDay() {
    project.assertRows("SELECT id, said FROM silver.parsed", EARLY + FIRST_DAYS);
  }

  @Test
  void anEndIsInclusive() {
    project.assertRows("SELECT id FROM silver.ended", "1\n2");
  }

  @Test
  void aggregatesAndAQueryThatReadsItselfGoDayByDay() {
    project.assertRows(
        "SELECT day, events FROM gold.mart_daily",
        "2024-01-01 | 2\n2024-01-02 | 2\n2024-01-03 | 1");
    project.assertRows(
        "SELECT day, total FROM gold.mart_running",
        "2024-01-01 | 2\n2024-01-02 | 4\n2024-01-03 | 5");
  }

  @Test
  void dedupeComesBeforeTheTimeFilter() {
    project.assertRows("SELECT id, day FROM silver.first_seen", "1 | 2024-01-01\n2 | 2024-01-02");
  }

  @Test
  void aKeyInTwoIntervalsOrANullTimeFailsTheRun() {
    assertThat(broken.errors()).isEmpty();
    assertThat(broken.failed())
        .containsExactly(
            "silver.repeated", Map.of("silver_repeated_grain", 1),
            "silver.vanishing", Map.of("silver_vanishing_day_present", 1));
  }

  @Test
  void timestampsArePartitionedByDayOnTrinoAlone() throws IOException {
    assertThat(
            Files.readString(
                    project
                        .folder()
                        .resolve(
                            project.pick(
                                "models/silver/plain.sql", "models/silver/silver__plain.sql")))
                .contains(project.pick("partitioned_by", "partitioning")))
        .isEqualTo(engine == Engine.TRINO);
    if (engine == Engine.TRINO) {
      assertThat(
              project
                  .query("SHOW CREATE TABLE " + project.physicalTables("silver.plain").get(0))
                  .get(0)
                  .get(0))
          .contains("partitioning = ARRAY['day(seen)']");
    }
  }
}
