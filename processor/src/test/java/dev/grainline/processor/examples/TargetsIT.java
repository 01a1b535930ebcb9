package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The example's two checked-in projects, under the real commands of SQLMesh, dbt and MetricFlow.
 */
@Tag("long")
class TargetsIT {
  private static final String EXAMPLE = "example-models/targets/";

  @TempDir static Path work;
  private static String printed;

  @BeforeAll
  static void buildBoth() throws Exception {
    printed = Run.of(work, EXAMPLE + "compare", work.toString()).succeeded();
  }

  @Test
  void everyTableIsEqualAfterEachLoad() throws Exception {
    assertThat(printed.lines().filter("All 13 tables are equal."::equals).count()).isEqualTo(3);
    assertThat(new Example(work).rows("SELECT day, plan, revenue, rides FROM gold.mart_takings"))
        .containsExactly(
            "2024-03-01 | day | 3.50 | 1",
            "2024-03-01 | month | 1.50 | 1",
            "2024-03-01 | NULL | 21.00 | 1",
            "2024-03-02 | day | 6.25 | 1",
            "2024-03-03 | year | 0.50 | 1",
            "2024-03-04 | year | 0.75 | 1",
            "2024-03-04 | month | 1.00 | 1",
            "2024-03-08 | NULL | 0.00 | 1");
  }

  @Test
  void theComparisonSeesOneWrongValue(@TempDir Path folder) throws Exception {
    Path copy = Files.copy(work.resolve("dbt/db.duckdb"), folder.resolve("db.duckdb"));
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:" + copy);
        Statement statement = database.createStatement()) {
      statement.execute("UPDATE silver.rider SET email = NULL WHERE rider_id = 3");
    }
    assertThat(
            Run.of(
                    work.resolve("dbt"),
                    "bin/python",
                    Run.ROOT.resolve(EXAMPLE + "same_tables.py").toString(),
                    "../sqlmesh/db.duckdb",
                    copy.toString())
                .failed())
        .contains("silver.rider differs");
  }

  @Test
  void metricFlowGivesThePlannersNumbers() throws Exception {
    assertSameNumbers("time.day,rider.plan", "metric_time__day,ride_metrics__rider_plan", 8);
    assertSameNumbers("time.week,station.name", "metric_time__week,ride_metrics__station_name", 5);
  }

  private static void assertSameNumbers(String ours, String theirs, int rows) throws Exception {
    Path folder = work.resolve("dbt");
    Run.of(
            folder,
            "bin/mf",
            "query",
            "--metrics",
            "revenue,rides,riders,average_fare",
            "--group-by",
            theirs,
            "--csv",
            "mf.csv")
        .succeeded();
    StringWriter planned = new StringWriter();
    Main.run(
        new PrintWriter(planned),
        new PrintWriter(new StringWriter()),
        "query",
        Run.ROOT.resolve(EXAMPLE + "src/main/java").toString(),
        "--metrics",
        "revenue,rides,riders,averageFare",
        "--by",
        ours,
        "--on",
        folder.resolve("db.duckdb").toString());

    assertThat(cells(planned.toString())).hasSize(rows);
    assertThat(cells(Files.readString(folder.resolve("mf.csv"))))
        .containsExactlyElementsIn(cells(planned.toString()));
  }

  /** The two write days and decimals in different ways. */
  private static List<List<String>> cells(String csv) {
    return csv.lines()
        .skip(1)
        .map(
            line ->
                Stream.of(line.split(",", -1))
                    .map(
                        cell ->
                            cell.matches("[0-9.]+")
                                ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                                : cell.replace(" 00:00:00", ""))
                    .toList())
        .toList();
  }
}
