package dev.grainline.processor.run;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Batches of hours that each load the same day. PostgreSQL runs batches side by side. */
class BatchesIT {
  @Test
  void aDayIsStoredOnce() throws IOException {
    Engine engine = Engine.selected().contains(Engine.POSTGRES) ? Engine.POSTGRES : Engine.DUCKDB;
    try (LiveProject project = new LiveProject(engine)) {
      project.compile(
          """
          @Source("raw.visits") record RawVisit(long id, LocalDate day) {}
          @Entity(from = RawVisit.class) @Scheduled(cron = "@hourly")
          @IncrementalByTime(value = "day", batchSize = 6)
          record Visit(@Grain long id, LocalDate day) {}
          """);
      project.load("raw.visits", "id BIGINT | day DATE");
      project.plan("2024-01-02 00:00:00").succeeded();
      project.query(
          "INSERT INTO raw.visits SELECT n, DATE '2024-01-02' FROM generate_series(1, 200000) AS"
              + " numbers(n)");
      project.run("2024-01-03 00:00:00").succeeded();

      project.assertRows("SELECT count(*) FROM silver.visit", "200000");
    }
  }
}
