package dev.grainline.processor.run;

import org.junit.jupiter.api.Test;

/** Incremental models that declare no lookback, over inputs that are slower or more patient. */
class LookbackIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.sales") record RawSale(int id, Instant sold, long amount) {}

      @Entity(from = RawSale.class) @IncrementalByTime(value = "sold", lookback = 3)
      record Patient(@Grain int id, Instant sold, long amount) {}
      @Entity(from = Patient.class) @View
      record Seen(@Grain int id, Instant sold, long amount) {}
      @Mart(from = Seen.class) @IncrementalByTime("day")
      record Daily(@Grain @Sql("CAST(sold AS DATE)") LocalDate day, @Sum("amount") Long amount) {}

      @Entity(from = RawSale.class) @Scheduled(cron = "0 6 * * *")
      record Morning(@Grain int id, Instant sold, long amount) {}
      @Entity(from = Morning.class) @IncrementalByTime("sold")
      record Midnight(@Grain int id, Instant sold) {}

      @Entity(from = Patient.class) @IncrementalByTime("sold") @Scheduled(cron = "@hourly")
      record Hourly(@Grain int id, Instant sold) {}
      """;

  @Override
  protected void play() {
    spareTrino();
    project.compile(RECORDS);
    project.load(
        "raw.sales", "id INT | sold TIMESTAMP(6) | amount BIGINT\n1 | 2024-01-01 10:00:00 | 40");
    project.plan("2024-01-02 07:00:00").succeeded();
    project.query("INSERT INTO raw.sales VALUES (2, TIMESTAMP '2024-01-02 08:00:00', 10)");
    project.run("2024-01-02 23:00:00").succeeded();
    project.run("2024-01-03 00:00:00").succeeded();
    project.run("2024-01-04 23:00:00").succeeded();
    project.query("INSERT INTO raw.sales VALUES (3, TIMESTAMP '2024-01-01 00:00:00', 100)");
    project.run("2024-01-05 00:00:00").succeeded();
  }

  @Test
  void aLateRowReachesTheReaders() {
    project.assertRows(
        "SELECT day, amount FROM gold.mart_daily", "2024-01-01 | 140\n2024-01-02 | 10");
  }

  @Test
  void aReaderThatRunsEarlierOrMoreOftenCatchesUp() {
    project.assertRows("SELECT id FROM silver.midnight", "1\n2");
    project.assertRows("SELECT id FROM silver.hourly", "1\n2\n3");
  }
}
