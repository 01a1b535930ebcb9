package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code query}, and what the other commands say of metrics. */
class MetricCommandsTest {
  private static final String RECORDS =
      """
      @Source("raw.sale") record Sale(@Grain int id, String shop, LocalDate day, int cents) {}
      /** @param cents what was paid */
      @Metrics(of = Sale.class, time = "day")
      record SaleMetrics(@Sum("cents") long cents, @Count long sales,
          @Formula("cents / sales") @Decimal(precision = 9, scale = 1) BigDecimal mean) {}
      """;

  @TempDir Path root;
  private Checkout checkout;

  @BeforeEach
  void declare() throws IOException {
    checkout = new Checkout(root).with(Checkout.SHOP, RECORDS);
  }

  private Checkout.Result query(String... arguments) {
    return Checkout.main(List.of("query", checkout.sources().toString()), arguments);
  }

  @Test
  void printsSqlThatRunsAndWithADatabaseItsRows() throws Exception {
    String[] request = {
      "--metrics",
      "mean,sales",
      "--by",
      "time.month,shop",
      "--where",
      "shop <> 'it''s' AND sales > 0",
      "--order-by",
      "mean DESC"
    };
    Path database = root.resolve("db.duckdb");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + database);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE SCHEMA raw; CREATE TABLE raw.sale(id INT, shop TEXT, day DATE, cents INT);
          INSERT INTO raw.sale VALUES (1, 'a, "b"', '2024-01-31', 1), (2, 'a, "b"', '2024-01-01', 2), (3, NULL, '2024-02-01', 9), (4, 'it''s', '2024-02-01', 50);
          """);
      try (ResultSet rows = statement.executeQuery(query(request).succeeded())) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString("mean")).isEqualTo("9.0");
      }
    }
    Checkout.Result result =
        query(
            Stream.concat(Stream.of(request), Stream.of("--on", database.toString()))
                .toArray(String[]::new));

    assertThat(result.succeeded().lines().toList())
        .containsExactly(
            "time.month,shop,mean,sales", "2024-02-01,,9.0,1", "2024-01-01,\"a, \"\"b\"\"\",1.5,2")
        .inOrder();
    assertThat(result.err()).contains("Reads raw.sale for");
  }

  @Test
  void aWrongRequestGetsAMessage() {
    assertThat(query("--metrics", "cent").refused())
        .contains("There is no metric \"cent\". Did you mean \"cents\"?");
    assertThat(query("--metrics", "cents", "--where", "shop =").err())
        .contains("Expected a number, 'text'");
    assertThat(
            query("--metrics", "cents", "--on", root.resolve("none.duckdb").toString()).refused())
        .contains("none.duckdb");
  }

  @Test
  void explainTellsOfAChangedMetricAndThoseComputedFromIt() throws IOException {
    checkout.run("write").succeeded();
    checkout.edit("@Count long sales", "@Count @Where(\"cents > 0\") long sales, @Count long all");
    checkout.edit("what was paid", "what came in");

    assertThat(checkout.run("check").code()).isEqualTo(1);
    Checkout.Result result = checkout.run("explain", "--fail-on-breaking");
    assertThat(result.code()).isEqualTo(1);
    assertThat(result.out().lines().map(line -> line.replaceAll("^\\W+", "")).toList())
        .containsAtLeast(
            "all added: non-breaking",
            "cents changed: metadata",
            "mean changed through sales: breaking",
            "sales changed: breaking",
            "Nothing to backfill")
        .inOrder();
    assertThat(result.out()).contains("to @Count @Where(cents > 0)");
  }

  @Test
  void theFileOfARemovedRecordGoes() throws IOException {
    checkout.run("write").succeeded();
    checkout.with(RECORDS.lines().findFirst().orElseThrow());

    assertThat(checkout.run("explain").succeeded()).contains("mean removed: breaking");
    assertThat(checkout.run("write").succeeded())
        .contains("removed: metrics/shop.SaleMetrics.yaml");
  }
}
