package dev.grainline.junit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.junit.stock.Stock.OldShelf;
import dev.grainline.junit.stock.Stock.Price;
import dev.grainline.junit.stock.Stock.RawPrice;
import dev.grainline.junit.stock.Stock.RawShelf;
import dev.grainline.junit.stock.Stock.Recounted;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@link TestWarehouse#on}, with a database of several catalogs whose session is not in UTC. */
@WarehouseTest(sources = "src/test/java/dev/grainline/junit/stock")
class OwnConnectionTest {
  private static final Instant NOON = Instant.parse("2024-01-05T12:00:00Z");
  private static final RawPrice PRICE = new RawPrice("a", BigDecimal.ONE, NOON);

  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
    execute(
        """
        SET TimeZone = 'America/New_York';
        ATTACH ':memory:' AS lake; ATTACH ':memory:' AS archive;
        CREATE SCHEMA lake.erp; CREATE TABLE lake.erp.mine (id INT)
        """);
  }

  @AfterEach
  void disconnect(TestWarehouse warehouse) throws SQLException {
    warehouse.close();
    connection.close();
  }

  @Test
  void theTablesAreBuiltThereAndOnlyTheyAreDropped(TestWarehouse warehouse) throws SQLException {
    Instant later = NOON.plusSeconds(60);
    warehouse.on(connection).only(Price.class).given(PRICE).run(NOON);
    warehouse.given(new RawPrice("a", BigDecimal.TEN, later)).run();

    assertThat(warehouse.versions(Price.class))
        .containsExactly(
            new Version<>(new Price("a", BigDecimal.ONE, NOON), Instant.EPOCH, later),
            new Version<>(new Price("a", BigDecimal.TEN, later), later, null));
    assertThat(texts("SELECT cents FROM silver.price")).containsExactly("1", "10");

    warehouse.close();
    assertThat(texts("SELECT table_name FROM information_schema.tables")).containsExactly("mine");
    assertThat(texts("SELECT schema_name FROM duckdb_schemas() WHERE NOT internal"))
        .containsExactly("erp");
  }

  @Test
  void tablesOfOneNameInOtherCatalogsAreNotInTheWay(TestWarehouse warehouse) throws SQLException {
    execute("CREATE SCHEMA lake.gold; CREATE TABLE lake.gold.mart_recounted (id INT)");
    warehouse
        .on(connection)
        .only(Recounted.class)
        .given(new OldShelf("a", "west"))
        .given(new RawShelf("a", "north", 1, LocalDate.of(2024, 1, 1)))
        .run();

    assertThat(warehouse.rows(Recounted.class)).containsExactly(new Recounted("a", 1));
  }

  @Test
  void aTableThatIsThereAlreadyIsRefusedAndKept(TestWarehouse warehouse) throws SQLException {
    execute("CREATE TABLE lake.erp.prices AS SELECT 'kept' AS sku");
    warehouse.on(connection).only(Price.class).given(PRICE);

    assertThat(assertThrows(IllegalStateException.class, warehouse::run))
        .hasMessageThat()
        .contains("already has lake.erp.prices");
    warehouse.close();
    assertThat(texts("SELECT sku FROM lake.erp.prices")).containsExactly("kept");
  }

  @Test
  void theConnectionComesFirst(TestWarehouse warehouse) {
    warehouse.given(PRICE);

    assertThat(assertThrows(IllegalStateException.class, () -> warehouse.on(connection)))
        .hasMessageThat()
        .contains("before anything else");
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<String> texts(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> texts = new ArrayList<>();
      while (result.next()) {
        texts.add(result.getString(1));
      }
      return texts;
    }
  }
}
