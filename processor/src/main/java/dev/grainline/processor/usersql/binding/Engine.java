package dev.grainline.processor.usersql.binding;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Relation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An empty, locked in-memory DuckDB that parses and binds the user's SQL and never runs it. */
public final class Engine implements AutoCloseable {
  private static final Pattern ERROR_FIELD =
      Pattern.compile("[{,]\"(\\w+)\":(\"(?:[^\"\\\\]++|\\\\.)*+\")");

  private final Dialect dialect;
  private final Connection connection;
  private final PreparedStatement parser;

  /** The columns of each table, by its name in lower case. */
  private final Map<String, String> created = new HashMap<>();

  private final Set<String> aggregates = new HashSet<>();
  private final Set<String> functions = new HashSet<>();

  private final Map<String, EngineFunction> foreign;

  /** A column of a result, with DuckDB's name for its type. */
  public record ResultColumn(String name, String type) {}

  /** Either the result's columns or DuckDB's error. */
  public record Binding(List<ResultColumn> columns, @Nullable Node error) {}

  /**
   * What DuckDB makes of a type.
   *
   * @param name empty if it is defined in the user's database or by an extension, or is wrong
   */
  public record BoundType(String name, Optional<String> fault) {}

  public Engine(Dialect dialect) throws SQLException {
    this.dialect = dialect;
    foreign = EngineFunction.of(dialect);
    Properties settings = new Properties();
    settings.setProperty("enable_external_access", "false");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("threads", "1");
    connection = SharedDriver.connect("jdbc:duckdb:", settings);
    // The optimizer would evaluate constant expressions.
    execute("PRAGMA disable_optimizer; SET errors_as_json = true; SET lock_configuration = true");
    parser =
        connection.prepareStatement(
            "SELECT CAST(json_serialize_sql(CAST(? AS TEXT), skip_null := true) AS TEXT)");
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT DISTINCT lower(function_name), function_type = 'aggregate' FROM"
                    + " duckdb_functions()")) {
      while (rows.next()) {
        functions.add(rows.getString(1));
        if (rows.getBoolean(2)) {
          aggregates.add(rows.getString(1));
        }
      }
    }
  }

  public boolean isAggregate(String function) {
    return foreign(function).map(EngineFunction::aggregate).orElse(aggregates.contains(function));
  }

  public boolean knows(String function) {
    return functions.contains(function) || foreign.containsKey(function);
  }

  Optional<EngineFunction> foreign(String function) {
    return Optional.ofNullable(foreign.get(function));
  }

  /**
   * With all the fields that {@link #print} needs. Empty unless it is one SELECT, and not too deep.
   */
  Optional<Node> parseInFull(String sql) {
    try {
      return convert("json_serialize_sql(CAST(? AS TEXT))", sql)
          .map(json -> new Node(JsonParser.parseString(json).getAsJsonObject()))
          .filter(tree -> tree.items("statements").size() == 1);
    } catch (JsonParseException e) {
      return Optional.empty();
    }
  }

  /** Empty if DuckDB cannot print the tree. */
  Optional<String> print(Node tree) {
    return convert("json_deserialize_sql(CAST(? AS JSON))", tree.json().toString());
  }

  private Optional<String> convert(String call, String argument) {
    try (PreparedStatement statement =
        connection.prepareStatement("SELECT CAST(" + call + " AS TEXT)")) {
      statement.setString(1, argument);
      try (ResultSet rows = statement.executeQuery()) {
        rows.next();
        return Optional.of(rows.getString(1));
      }
    } catch (SQLException e) {
      return Optional.empty();
    }
  }

  /** Empty if the tree is deeper than DuckDB or Gson go. */
  public Optional<Node> parse(String sql) throws SQLException {
    parser.setString(1, sql);
    try (ResultSet rows = parser.executeQuery()) {
      rows.next();
      return Optional.of(new Node(JsonParser.parseString(rows.getString(1)).getAsJsonObject()))
          .filter(
              tree ->
                  !tree.text("error_message")
                      .matches("(?s)Max expression depth.*|memory exhausted.*"));
    } catch (JsonParseException e) {
      return Optional.empty();
    }
  }

  public BoundType bind(ColumnType.Native type) {
    Binding binding = bind("SELECT CAST(NULL AS " + type.sql() + ")");
    Node error = binding.error();
    return error == null
        ? new BoundType(binding.columns().get(0).type(), Optional.empty())
        : new BoundType(
            "",
            error
                .text("exception_message")
                .lines()
                .findFirst()
                .filter(message -> !message.contains("Type with name")));
  }

  /**
   * The type that a column has here. Another engine's own type is one of which nothing is known.
   */
  public String type(ColumnType type) {
    SqlDialect embedded = SqlDialect.of(EngineProfile.EMBEDDED);
    if (!(type instanceof ColumnType.Native own)) {
      return embedded.type(type);
    }
    if (dialect == EngineProfile.EMBEDDED) {
      return embedded.type(bind(own).name().isEmpty() ? own.standIn() : own);
    }
    if (own.isNumeric()) {
      return embedded.type(new ColumnType.Native(own.sql(), ColumnType.Decimal.UNSIZED).standIn());
    }
    return Family.of(own) == Family.TEXT ? "TEXT" : StandIns.ANY;
  }

  /** Makes an empty table with the relation's columns, in place of any other of that name. */
  public void declare(String schema, String table, Relation relation) throws SQLException {
    String name = Quoting.identifier(schema) + "." + Quoting.identifier(table);
    String columns =
        relation.readableColumns().stream()
            .map(column -> Quoting.identifier(column.name()) + " " + type(column.type()))
            .collect(joining(", "));
    if (!columns.equals(created.put(name.toLowerCase(Locale.ROOT), columns))) {
      execute(
          "CREATE SCHEMA IF NOT EXISTS %s; CREATE OR REPLACE TABLE %s (%s)"
              .formatted(Quoting.identifier(schema), name, columns));
    }
  }

  /** Only for text that {@link #parse} found to be one SELECT: preparing runs all but the last. */
  public Binding bind(String select) {
    try (PreparedStatement statement = connection.prepareStatement(select)) {
      ResultSetMetaData result = statement.getMetaData();
      List<ResultColumn> columns = new ArrayList<>();
      for (int i = 1; i <= result.getColumnCount(); i++) {
        columns.add(new ResultColumn(result.getColumnLabel(i), result.getColumnTypeName(i)));
      }
      return new Binding(columns, null);
    } catch (SQLException e) {
      return new Binding(List.of(), error(String.valueOf(e.getMessage())));
    }
  }

  /** The driver cuts the end off a message that holds an emoji, so whole fields are picked out. */
  private static Node error(String message) {
    JsonObject error = new JsonObject();
    error.addProperty("exception_message", message);
    ERROR_FIELD
        .matcher(message)
        .results()
        .forEach(field -> error.add(field.group(1), JsonParser.parseString(field.group(2))));
    return new Node(error);
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    parser.close();
    connection.close();
  }
}
