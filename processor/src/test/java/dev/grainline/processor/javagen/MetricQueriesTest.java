package dev.grainline.processor.javagen;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.compile.Jars;
import dev.grainline.runtime.MetricPlanner;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service that asks for the metrics of two other projects, compiled against their jars. */
class MetricQueriesTest {
  private static final String SALES =
      """
      //// sales/package-info
      @Project(name = "sales") @TimeAxis(zone = "America/New_York")
      //// sales/Channel
      public enum Channel { @Stored("web shop") WEB, STORE }
      //// sales/RawSale
      @Source("raw.sale") record RawSale(int id, String channel, Instant soldAt, String amount) {}
      //// sales/Sale
      @Entity(from = RawSale.class)
      public record Sale(@Grain int id, Channel channel, Instant soldAt,
          @Unit("EUR") @Decimal(precision = 8, scale = 2) BigDecimal amount) {}
      //// sales/Level
      @Source("raw.level") public record Level(@Grain String sku, @Grain LocalDate day, @Balance("day") long units) {}
      //// sales/SaleMetrics
      @Metrics(of = Sale.class, time = "soldAt")
      public record SaleMetrics(@Sum("amount") BigDecimal revenue, @Count long sales) {}
      //// sales/Yearly
      @Mart(from = SaleMetrics.class)
      record Yearly(@Grain @From("time.year") LocalDate year, BigDecimal revenue) {}
      """;
  private static final String RETURNS =
      """
      //// returns/package-info
      @Project(name = "returns", schemaPrefix = "r_") @TimeAxis(zone = "America/New_York")
      //// returns/Refund
      @Source("raw.refund")
      public record Refund(@Grain int id, @References(sales.Sale.class) int saleId, @Unit("EUR") int amount) {}
      //// returns/RefundMetrics
      @Metrics(of = Refund.class, time = "sale.soldAt", uses = sales.SaleMetrics.class)
      public record RefundMetrics(@Sum("amount") long refunded, @Formula("revenue - refunded") BigDecimal net) {}
      //// returns/Net
      @Mart(from = {RefundMetrics.class, sales.SaleMetrics.class})
      record Net(@Grain sales.Channel channel, BigDecimal net, long sales) {}
      """;
  private static final String SERVICE =
      """
      //// app/Trend
      @MetricQuery(from = {returns.RefundMetrics.class, sales.SaleMetrics.class}, orderBy = "month DESC", limit = 3,
          fillPeriods = true, where = "month >= :since AND channel IN :channels AND (sales < :most OR net = -1.5)")
      record Trend(@Grain @From("time.month") LocalDate month, @Grain sales.Channel channel, BigDecimal net, int sales) {}
      //// app/Total
      @MetricQuery(from = sales.SaleMetrics.class) record Total(BigDecimal revenue) {}
      //// app/Service
      public class Service implements java.util.function.Function<java.sql.Connection, List<Object>> {
        public List<Object> apply(java.sql.Connection connection) {
          try {
            return List.of(
                TrendQuery.of(LocalDate.of(2024, 1, 1), List.of(sales.Channel.WEB), 9).list(connection),
                TotalQuery.of().list(connection),
                TotalQuery.of().fromDetail().list(connection),
                TotalQuery.of().policy(dev.grainline.runtime.Filter.is("channel", sales.Channel.STORE)).list(connection));
          } catch (java.sql.SQLException e) {
            throw new IllegalStateException(e);
          }
        }
      }
      """;

  @TempDir static Path folder;
  private static Jars jars;
  private static Path runtime;
  private static Path sales;
  private static Jars.Build returns;

  @BeforeAll
  static void buildUpstream() throws Exception {
    jars = new Jars(folder);
    runtime =
        Path.of(MetricPlanner.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    sales = jars.build(SALES).jar();
    returns = jars.build(RETURNS, sales);
  }

  @Test
  void aQueryGivesRecords() throws Exception {
    Path service = jars.build(SERVICE, runtime, sales, returns.jar()).jar();
    try (URLClassLoader loader =
            new URLClassLoader(
                new URL[] {service.toUri().toURL(), sales.toUri().toURL()},
                getClass().getClassLoader());
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      // The mart is out of date on purpose, so that the rows tell which table was read.
      statement.execute(
          """
          CREATE SCHEMA raw; CREATE SCHEMA silver; CREATE SCHEMA gold;
          CREATE TABLE silver.sale(id INT, channel TEXT, sold_at TIMESTAMP, amount DECIMAL(8, 2));
          INSERT INTO silver.sale VALUES (1, 'web shop', '2024-01-01 04:59:59', 1), (2, 'web shop', '2024-02-01 04:59:59', 20.50),
              (3, 'web shop', '2024-03-01 05:00:00', 300), (4, 'STORE', '2024-03-05 00:00:00', 4000);
          CREATE TABLE raw.refund AS SELECT 1 AS id, 2 AS sale_id, 5 AS amount;
          CREATE TABLE gold.mart_yearly AS SELECT DATE '2024-01-01' AS year, 7.00 AS revenue;
          """);
      Object answers =
          Function.class
              .getMethod("apply", Object.class)
              .invoke(loader.loadClass("app.Service").getConstructor().newInstance(), connection);

      assertThat(((List<?>) answers).stream().map(Object::toString).toList())
          .containsExactly(
              "[Trend[month=2024-03-01, channel=WEB, net=300.00, sales=1], Trend[month=2024-02-01,"
                  + " channel=WEB, net=0.00, sales=0], Trend[month=2024-01-01, channel=WEB,"
                  + " net=15.50, sales=1]]",
              "[Total[revenue=7.00]]",
              "[Total[revenue=4321.50]]",
              "[Total[revenue=4000.00]]")
          .inOrder();
    }
  }

  @Test
  void aMartReadsTheFactsOfBothProjects() throws IOException {
    assertThat(returns.files().get("models/r_gold/mart_net.sql"))
        .containsMatch("(?s)FROM \"silver\".\"sale\".*FROM \"raw\".\"refund\"");
    assertThat(
            returns.files().keySet().stream().filter(path -> path.startsWith("metrics/")).toList())
        .containsExactly("metrics/returns.RefundMetrics.yaml");
  }

  @Test
  void aProjectsPlannerKnowsTheMetricsThatItUses() throws IOException {
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {returns.jar().toUri().toURL()}, null)) {
      assertThat(MetricPlanner.load("returns", loader).metrics())
          .containsExactly("net", "refunded", "revenue", "sales")
          .inOrder();
    }
  }

  @Test
  void unitsBalancesAndNamesHoldAcrossProjects() throws IOException {
    String error =
        jars.build("@Mart(from = sales.Level.class) record A(@Sum(\"units\") long units) {}", sales)
            .error();
    assertThat(error).startsWith("[summed-balance]");
    error =
        jars.build(
                "@Mart(from = sales.Sale.class) record A(@Grain int id, @Unit(\"USD\") BigDecimal"
                    + " amount) {}",
                sales)
            .error();
    assertThat(error).contains("This is in EUR, and nothing converts it to USD.");
    error =
        jars.build(
                "@Metrics(uses = sales.SaleMetrics.class) record A(@Formula(\"sales\") long"
                    + " revenue) {}",
                sales)
            .error();
    assertThat(error).contains("The metric name \"revenue\" is taken by SaleMetrics.");
  }
}
