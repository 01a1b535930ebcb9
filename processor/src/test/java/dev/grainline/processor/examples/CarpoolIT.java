package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Two loads on PostgreSQL, whose server is not in UTC. */
class CarpoolIT {
  private static final Path CARPOOL = Example.original("carpool");
  private static final String JOURNEYS =
      "SELECT right(uuid::text, 1), started_at, status, operator, meters, passengers, labels FROM"
          + " trusted.journeys";
  private static final String DAYS = "SELECT * FROM refined.daily_journeys";

  @Test
  void lateChangesArriveWithinTheLookback() throws Exception {
    assumeTrue(
        Engine.selected().contains(Engine.POSTGRES), "Needs PostgreSQL: mvn verify -Pengines");
    try (LiveProject carpool = new LiveProject(Engine.POSTGRES)) {
      carpool.install(Example.checkedInProject("carpool"));

      carpool.query(Files.readString(CARPOOL.resolve("data/2024-02-10.sql")));
      carpool.plan("2024-02-11").succeeded();
      // The start, midnight at +01:00, lies in the UTC day before.
      carpool.assertRows(
          JOURNEYS,
          """
          1 | 2023-12-31 23:30:00        | validated | hop | 12000 | 2 | ["night"]
          2 | 2024-01-15 07:00:00        | validated | hop | 8000  | 1 | []
          3 | 2024-01-15 08:00:00        | cancelled | zou | 500   | 1 | ["too_short"]
          4 | 2024-02-09 23:59:59.999999 | validated | hop | 21000 | 3 | []
          5 | 2024-02-10 00:00:00        | validated | hop | 5000  | 1 | []
          6 | 2024-02-10 17:00:00        | pending   | hop | 7000  | 2 | []
          """);
      carpool.assertRows(
          DAYS,
          """
          2023-12-31 | hop | 1 | 2 | 12000
          2024-01-15 | hop | 1 | 1 | 8000
          2024-02-09 | hop | 1 | 3 | 21000
          2024-02-10 | hop | 1 | 1 | 5000
          """);

      carpool.query(Files.readString(CARPOOL.resolve("data/2024-02-12.sql")));
      carpool.run("2024-02-13").succeeded();
      carpool.assertRows(
          DAYS,
          """
          2023-12-31 | hop | 1 | 2 | 12000
          2024-01-15 | hop | 1 | 1 | 8000
          2024-02-06 | zou | 1 | 1 | 30000
          2024-02-10 | hop | 2 | 3 | 12000
          2024-02-12 | zou | 1 | 4 | 9000
          """);
      carpool.assertRows("SELECT count(*) FROM trusted.journeys", "8");

      assertThat(carpool.columnTypes("trusted.journeys"))
          .containsAtLeast(
              "uuid",
              "uuid",
              "started_at",
              "timestamp without time zone",
              "status",
              "text",
              "labels",
              "jsonb");
      carpool.assertRows(
          """
          SELECT schemaname, substring(indexdef FROM '\\(.*')
          FROM pg_indexes WHERE schemaname IN ('sqlmesh__trusted', 'sqlmesh__refined')
          """,
          """
          sqlmesh__trusted | (uuid)
          sqlmesh__trusted | (operator, started_at)
          sqlmesh__refined | (day)
          """);
    }
  }
}
