package dev.grainline.processor.runner;

import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineTrait;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.model.Column;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** The tables of one simulation in a database. It drops what it has created, and nothing else. */
public final class Sandbox implements AutoCloseable {
  private static final String SCRATCH = Identifiers.HELPER_PREFIX + "next";

  private final Connection connection;
  private final SqlDialect dialect;
  private final boolean isOwn;
  private final Set<String> places = new HashSet<>();
  private final Set<TableName> tables = new HashSet<>();
  private final Set<TableName> empty = new HashSet<>();
  private final Deque<String> undo = new ArrayDeque<>();

  /** Reads one row. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private Sandbox(Connection connection, SqlDialect dialect, boolean isOwn) {
    this.connection = connection;
    this.dialect = dialect;
    this.isOwn = isOwn;
  }

  /** An empty database in this process, for a project of that dialect. */
  public static Sandbox embedded(Dialect project) throws SQLException {
    Properties settings = new Properties();
    // Threads only cost time over a few rows, and a test should not reach the network.
    settings.putAll(Map.of("threads", "1", "autoinstall_known_extensions", "false"));
    Sandbox sandbox =
        new Sandbox(
            DriverManager.getConnection("jdbc:duckdb:", settings),
            SqlDialect.embedded(project),
            true);
    sandbox.execute("SET TimeZone = 'UTC'");
    return sandbox;
  }

  /** The connection stays open. */
  public static Sandbox in(Connection connection, Dialect engine) {
    return new Sandbox(connection, SqlDialect.of(engine), false);
  }

  public SqlDialect dialect() {
    return dialect;
  }

  boolean isEmbedded() {
    return isOwn;
  }

  /** Gives the number of rows that the statement has changed. */
  public int execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      return statement.executeUpdate(sql);
    }
  }

  public <T> List<T> query(String sql, RowReader<T> reader) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      try (ResultSet result = statement.executeQuery(sql)) {
        List<T> rows = new ArrayList<>();
        while (result.next()) {
          rows.add(reader.read(result));
        }
        return rows;
      }
    }
  }

  /** Fails if the database has such a table already. */
  void createTable(TableName table, List<Column> columns) throws SQLException {
    String types =
        columns.stream()
            .map(column -> Quoting.identifier(column.name()) + " " + dialect.type(column.type()))
            .collect(joining(", "));
    create("TABLE", table, "(" + types + ")");
    empty.add(table);
  }

  void defineView(TableName view, String query) throws SQLException {
    if (tables.contains(view)) {
      execute("CREATE OR REPLACE VIEW " + Quoting.dotted(view.parts()) + " AS " + query);
    } else {
      create("VIEW", view, "AS " + query);
    }
  }

  public boolean has(TableName table) {
    return tables.contains(table);
  }

  /** False for a view, of which it is not known. */
  boolean isEmpty(TableName table) {
    return empty.contains(table);
  }

  /** The query may read the table, which stays as it is if the query fails. */
  void refill(TableName table, String query) throws SQLException {
    // An INSERT of DuckDB that reads its own table may see the rows that it has just put there.
    if (isEmpty(table) && !query.contains(Quoting.dotted(table.parts()))) {
      replaceRows(table, query);
      return;
    }
    String scratch =
        Quoting.dotted(new TableName(table.catalog(), table.schema(), SCRATCH).parts());
    execute("CREATE TABLE " + scratch + " AS " + query);
    try {
      replaceRows(table, "SELECT * FROM " + scratch);
    } finally {
      execute("DROP TABLE " + scratch);
    }
  }

  /** With no query, the table is left empty. */
  public void replaceRows(TableName table, String query) throws SQLException {
    String name = Quoting.dotted(table.parts());
    if (empty.add(table)) {
      execute("DELETE FROM " + name);
    }
    if (!query.isEmpty() && execute("INSERT INTO " + name + " " + query) != 0) {
      empty.remove(table);
    }
  }

  private void create(String what, TableName table, String definition) throws SQLException {
    String catalog = table.catalog();
    if (catalog != null && isOwn && places.add(catalog)) {
      execute("ATTACH IF NOT EXISTS ':memory:' AS " + Quoting.identifier(catalog));
    }
    String schema = Quoting.dotted(table.parts().subList(0, table.parts().size() - 1));
    if (places.add(schema)) {
      boolean existed =
          !isOwn
              && lists(
                  "schemata",
                  "catalog_name",
                  "schema_name = " + Quoting.literal(table.schema()),
                  table);
      execute("CREATE SCHEMA IF NOT EXISTS " + schema);
      if (!existed) {
        undo.push("DROP SCHEMA " + schema);
      }
    }
    if (!isOwn
        && lists(
            "tables",
            "table_catalog",
            "table_schema = "
                + Quoting.literal(table.schema())
                + " AND table_name = "
                + Quoting.literal(table.table()),
            table)) {
      throw new SQLException(
          "The database already has "
              + table
              + ", which the test would have to fill. Use an empty database.");
    }
    execute("CREATE " + what + " " + Quoting.dotted(table.parts()) + " " + definition);
    undo.push("DROP " + what + " " + Quoting.dotted(table.parts()));
    tables.add(table);
  }

  /** Whether a view of the information schema in the table's catalog has such a row. */
  private boolean lists(String view, String catalogColumn, String condition, TableName table)
      throws SQLException {
    String catalog = table.catalog();
    String from = "information_schema." + view + " WHERE " + condition;
    if (EngineTrait.SHARES_INFORMATION_SCHEMA.on(dialect.engine())) {
      String name = catalog == null ? "CURRENT_CATALOG" : Quoting.literal(catalog);
      from += " AND LOWER(" + catalogColumn + ") = LOWER(" + name + ")";
    } else if (catalog != null) {
      from = Quoting.identifier(catalog) + "." + from;
    }
    return !query("SELECT 1 FROM " + from, row -> true).isEmpty();
  }

  @Override
  public void close() throws SQLException {
    if (isOwn) {
      connection.close();
    }
    while (!isOwn && !undo.isEmpty()) {
      execute(undo.pop());
    }
  }
}
