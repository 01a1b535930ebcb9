package dev.grainline.processor.importer;

import static java.util.Objects.requireNonNullElse;

import dev.grainline.Dialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.sync.Refusal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the tables and views of a connection's database, and none of their rows. */
final class JdbcSchema {
  private static final String[] KINDS = {
    "TABLE", "BASE TABLE", "VIEW", "PARTITIONED TABLE", "MATERIALIZED VIEW", "FOREIGN TABLE"
  };
  private static final Pattern INTERNAL =
      Pattern.compile("(?i)information_schema|pg_catalog|sqlmesh(__.*)?");

  private final Connection connection;
  private final DatabaseMetaData metadata;
  private final @Nullable Dialect dialect;
  private final Consumer<String> notes;
  private final SqlTypes types;

  private record Details(boolean required, String comment) {}

  JdbcSchema(Connection connection, @Nullable Dialect dialect, Consumer<String> notes)
      throws SQLException {
    this.connection = connection;
    this.metadata = connection.getMetaData();
    this.dialect = dialect;
    this.notes = notes;
    this.types = new SqlTypes(dialect);
  }

  List<FoundTable> tables(Selection selection) throws SQLException, Refusal {
    SortedMap<TableName, String> comments = new TreeMap<>(Comparator.comparing(Object::toString));
    try (ResultSet rows = metadata.getTables(connection.getCatalog(), null, "%", KINDS)) {
      while (rows.next()) {
        comments.put(name(rows, ""), requireNonNullElse(rows.getString("REMARKS"), ""));
      }
    }
    Set<String> built = builtBySqlMesh(comments.keySet());
    Set<TableName> partitions = partitions();
    comments.keySet().removeIf(name -> isInternal(name.schema()) || partitions.contains(name));
    List<FoundTable> tables = new ArrayList<>();
    for (TableName name : selection.among(comments.keySet())) {
      boolean managed = built.contains(name.schema() + "__" + name.table());
      boolean inEnvironment =
          built.contains(name.schema().replaceFirst("__.*", "") + "__" + name.table()) && !managed;
      if (managed && selection.isAll()) {
        notes.accept(
            name + " is left out, since SQLMesh builds it. --table " + name + " takes it.");
      } else if (!inEnvironment) {
        List<FoundField> fields = fields(name);
        if (!fields.isEmpty()) {
          JdbcKeys keys = new JdbcKeys(connection, name);
          tables.add(
              new FoundTable(
                  new FoundTable.InDatabase(name, managed),
                  comments.getOrDefault(name, ""),
                  fields,
                  keys.primary(),
                  keys.foreign(partitions)));
        }
      }
    }
    return tables;
  }

  /** Only PostgreSQL keeps the prefix for itself. */
  private boolean isInternal(String schema) {
    return INTERNAL.matcher(schema).matches()
        || (dialect == Dialect.POSTGRES && schema.startsWith("pg_"));
  }

  /** A driver without schemas has a catalog in their place, or nothing. */
  static TableName name(ResultSet row, String prefix) throws SQLException {
    return new TableName(
        requireNonNullElse(
            row.getString(prefix + "TABLE_SCHEM"),
            requireNonNullElse(row.getString(prefix + "TABLE_CAT"), "main")),
        row.getString(prefix + "TABLE_NAME"));
  }

  /** Each model as {@code schema__table}, going by the tables that hold its versions. */
  private static Set<String> builtBySqlMesh(Set<TableName> all) {
    return Set.copyOf(
        all.stream()
            .filter(name -> name.schema().startsWith("sqlmesh__"))
            .map(name -> name.table().replaceFirst("__[0-9]+(__dev)?$", ""))
            .toList());
  }

  /** Their rows are in the partitioned table. */
  private Set<TableName> partitions() throws SQLException {
    Set<TableName> partitions = new HashSet<>();
    if (dialect == Dialect.POSTGRES) {
      try (Statement statement = connection.createStatement();
          ResultSet rows =
              statement.executeQuery(
                  "SELECT nspname, relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid ="
                      + " relnamespace WHERE relispartition")) {
        while (rows.next()) {
          partitions.add(new TableName(rows.getString(1), rows.getString(2)));
        }
      }
    }
    return partitions;
  }

  /** An empty query shows the type under a domain, and that the table can be read at all. */
  private List<FoundField> fields(TableName table) throws SQLException {
    Map<String, Details> details = details(table);
    List<FoundField> fields = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT * FROM " + quoted(table) + " WHERE 1 = 0")) {
      ResultSetMetaData columns = none.getMetaData();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        String name = columns.getColumnName(i);
        Details known = details.getOrDefault(name, new Details(false, ""));
        fields.add(new FoundField(name, type(columns, i), known.required(), known.comment()));
      }
    } catch (SQLException e) {
      if (!connection.isValid(0)) {
        throw e;
      }
      notes.accept(
          "%s is left out, since it cannot be read: %s"
              .formatted(table, String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
      return List.of();
    }
    return fields;
  }

  private Map<String, Details> details(TableName table) throws SQLException {
    Map<String, Details> details = new HashMap<>();
    try (ResultSet rows =
        metadata.getColumns(connection.getCatalog(), table.schema(), table.table(), "%")) {
      while (rows.next()) {
        // The arguments are LIKE patterns, so other tables may match.
        if (name(rows, "").equals(table)) {
          details.put(
              rows.getString("COLUMN_NAME"),
              new Details(
                  rows.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls,
                  requireNonNullElse(rows.getString("REMARKS"), "")));
        }
      }
    }
    return details;
  }

  private FoundField.Content type(ResultSetMetaData columns, int at) throws SQLException {
    String name = columns.getColumnTypeName(at);
    int code = columns.getColumnType(at);
    String digits =
        columns.getPrecision(at) > 0
            ? "(" + columns.getPrecision(at) + ", " + columns.getScale(at) + ")"
            : "";
    if (dialect == Dialect.POSTGRES) {
      String element = name.replaceFirst("^_", "");
      // Without its length, a string of bits would be cut to one.
      String sized =
          element.equals("numeric") ? element + digits : element.equals("bit") ? "varbit" : element;
      // The driver calls an enum text; for the other types its codes mislead.
      return code == Types.VARCHAR
          ? FoundField.TEXT
          : types.ofColumn(sized + (code == Types.ARRAY ? "[]" : ""));
    }
    if (code == Types.DECIMAL || code == Types.NUMERIC) {
      return types.of("decimal" + digits);
    }
    Optional<String> standard =
        Stream.of(JDBCType.values())
            .filter(type -> dialect == null && type.getVendorTypeNumber() == code)
            .map(JDBCType::getName)
            .findFirst();
    return types.find(name).or(() -> standard.flatMap(types::find)).orElse(types.ofColumn(name));
  }

  private String quoted(TableName table) throws SQLException {
    String quote = metadata.getIdentifierQuoteString().strip();
    // DuckDB finds a schema that is named like its database only under the full name.
    return String.join(
        ".",
        Stream.concat(
                dialect == Dialect.DUCKDB ? Stream.of(connection.getCatalog()) : Stream.empty(),
                table.parts().stream())
            .map(part -> quote + part.replace(quote, quote + quote) + quote)
            .toList());
  }
}
