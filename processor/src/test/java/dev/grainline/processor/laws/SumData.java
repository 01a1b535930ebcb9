package dev.grainline.processor.laws;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;

/** A DuckDB with a few orders, their lines and payments, and the versions of some accounts. */
final class SumData implements AutoCloseable {
  static final String SOURCES =
      """
      @Source("raw.o") record O(@Grain long oid, String status, Long fee) {}
      @Source("raw.l") record L(@Grain long oid, @Grain long n, String sku, Long qty) {}
      @Source("raw.p") record P(@Grain long oid, @Grain long n, String sku, Long qty) {}
      @Source("raw.a") record RawAccount(long id, Long balance) {}
      @Entity(from = RawAccount.class) @Scd2 record Account(@Grain long id, Long balance) {}
      """;
  private static final int ORDERS = 6;

  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");
  private final Map<SumGrammar.Measure, Long> totals = new EnumMap<>(SumGrammar.Measure.class);

  /** Few values, so that different things are often equal. */
  SumData(long seed) throws SQLException {
    Random random = new Random(seed);
    run(
        """
        SET threads = 1; CREATE SCHEMA raw; CREATE SCHEMA silver; CREATE SCHEMA gold;
        CREATE TABLE raw.o (oid BIGINT, status TEXT, fee BIGINT);
        CREATE TABLE raw.l (oid BIGINT, n BIGINT, sku TEXT, qty BIGINT);
        CREATE TABLE raw.p (oid BIGINT, n BIGINT, sku TEXT, qty BIGINT);
        CREATE TABLE silver.account (id BIGINT, balance BIGINT, valid_from TIMESTAMP, valid_to TIMESTAMP)
        """);
    for (int order = 1; order <= ORDERS; order++) {
      run(
          "INSERT INTO raw.o VALUES (%d, '%s', %d)"
              .formatted(
                  order,
                  "AB".charAt(random.nextInt(2)),
                  add(SumGrammar.Measure.FEES, 1 + random.nextInt(4))));
      add(SumGrammar.Measure.ORDERS, 1);
      for (String table : List.of("raw.l", "raw.p")) {
        for (int n = random.nextInt(3) + 1; n > 0; n--) {
          int quantity = 1 + random.nextInt(3);
          add(SumGrammar.Measure.QUANTITIES, table.equals("raw.l") ? quantity : 0);
          run(
              "INSERT INTO %s VALUES (%d, %d, '%s', %d)"
                  .formatted(table, order, n, "ABC".charAt(random.nextInt(3)), quantity));
        }
      }
      int versions = 1 + random.nextInt(3);
      for (int version = 0; version < versions; version++) {
        boolean current = version == versions - 1;
        int balance = 1 + random.nextInt(4);
        add(SumGrammar.Measure.BALANCES, current ? balance : 0);
        run(
            "INSERT INTO silver.account VALUES (%d, %d, DATE '2024-01-01' + %d, DATE '2024-01-01' + %s)"
                .formatted(order, balance, 4 * version, current ? "NULL" : 4 * version + 4));
      }
    }
  }

  long total(SumGrammar.Measure measure) {
    return totals.get(measure);
  }

  /** Copies a line and a payment under a new key, and cuts a version into two equal ones. */
  SumData withCopies(int order) throws SQLException {
    run(
        """
        INSERT INTO raw.l SELECT oid, 100, sku, qty FROM raw.l WHERE oid = %1$d AND n = 1;
        INSERT INTO raw.p SELECT oid, 200, sku, qty FROM raw.p WHERE oid = %1$d AND n = 1;
        INSERT INTO silver.account SELECT id, balance, DATE '2024-01-03', valid_to
          FROM silver.account WHERE id = %1$d AND day(valid_from) = 1;
        UPDATE silver.account SET valid_to = DATE '2024-01-03' WHERE id = %1$d AND day(valid_from) = 1
        """
            .formatted(order));
    return this;
  }

  /** The number of each group; empty if the audit of a mart's grain would stop the run. */
  Optional<Map<String, Double>> result(List<SumFlow.Mart> marts, String query) throws SQLException {
    for (SumFlow.Mart mart : marts) {
      run("CREATE OR REPLACE TABLE " + mart.table() + " AS " + mart.sql());
      if (!numbers(
              "SELECT 'twice', count(*) FROM "
                  + mart.table()
                  + " GROUP BY "
                  + String.join(", ", mart.grain())
                  + " HAVING count(*) > 1")
          .isEmpty()) {
        return Optional.empty();
      }
    }
    return Optional.of(numbers(query));
  }

  long count(String query) {
    try {
      return numbers("SELECT 'rows', count(*) FROM (" + query + ")").get("rows").longValue();
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  private Map<String, Double> numbers(String query) throws SQLException {
    Map<String, Double> numbers = new TreeMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        numbers.put(String.valueOf(rows.getString(1)), Math.round(rows.getDouble(2) * 1e6) / 1e6);
      }
    }
    return numbers;
  }

  private int add(SumGrammar.Measure measure, int amount) {
    totals.merge(measure, (long) amount, Long::sum);
    return amount;
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
