package dev.grainline.processor.importer;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.grainline.processor.dialect.DuckDbDialect;
import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.sqltree.Exprs;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.SqlPrinter;
import dev.grainline.processor.sync.Refusal;
import java.io.File;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;

/**
 * A data file or a glob of them. It is read with the very call that its view will use, so what the
 * view cannot read is refused here.
 *
 * @param path from the working directory
 * @param pathInProject from the SQLMesh project
 */
public record DataFile(String path, String pathInProject, Body.Format format) {
  private static final SqlDialect.FileAccess FILES = new DuckDbDialect().files().orElseThrow();

  public Table table(Consumer<String> notes) throws Refusal {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("jdbc_stream_results", "true");
    try (Connection duckDb = new DuckDBDriver().connect(Database.DUCKDB, settings);
        Statement statement = duckDb.createStatement()) {
      List<Field> fields =
          switch (format) {
            case CSV -> csv(statement, notes);
            case JSON -> json(statement);
            case PARQUET -> parquet(statement);
          };
      return new Table(new Table.InFiles(pathInProject, title()), "", fields);
    } catch (SQLException | JsonParseException e) {
      throw unreadable(String.valueOf(e.getMessage()));
    }
  }

  private List<Field> csv(Statement statement, Consumer<String> notes)
      throws SQLException, Refusal {
    Map<String, TextProfile> columns = scan(statement, TextProfile::new, TextProfile::add);
    new CsvHeader(path, List.copyOf(columns.keySet())).check(notes);
    return columns.entrySet().stream()
        .map(column -> new Field(column.getKey(), column.getValue().ofCells()))
        .toList();
  }

  private List<Field> json(Statement statement) throws SQLException {
    return this.<JsonProfile>scan(
            statement,
            () -> new JsonProfile(0),
            (profile, text) -> profile.add(JsonParser.parseString(text)))
        .entrySet()
        .stream()
        .map(column -> new Field(column.getKey(), column.getValue().type()))
        .toList();
  }

  private List<Field> parquet(Statement statement) throws SQLException {
    SqlTypes types = new SqlTypes(ColumnType.Scalar.FLOAT);
    List<Field> fields = new ArrayList<>();
    try (ResultSet columns = statement.executeQuery("DESCRIBE " + select("*"))) {
      while (columns.next()) {
        fields.add(new Field(columns.getString(1), types.of(columns.getString(2))));
      }
    }
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).name();
      if (fields.get(i).type() instanceof Field.Plain plain && plain.type().isFloating()) {
        try (ResultSet finite =
            statement.executeQuery(
                select("bool_and(isfinite(" + Quoting.identifier(name) + "))"))) {
          if (finite.next() && Boolean.FALSE.equals(finite.getObject(1))) {
            String note =
                "holds NaN or infinity, so it is a String. To read those as NULL, make it a Double"
                    + " with @NullIf({\"nan\", \"-nan\", \"inf\", \"-inf\"}).";
            fields.set(i, new Field(name, new Field.AsText(note)));
          }
        }
      }
    }
    return fields;
  }

  /** Gives every value but NULL to the profile of its column. */
  private <T> Map<String, T> scan(Statement statement, Supplier<T> fresh, BiConsumer<T, String> add)
      throws SQLException {
    Map<String, T> profiles = new LinkedHashMap<>();
    try (ResultSet rows = statement.executeQuery(select("*"))) {
      ResultSetMetaData columns = rows.getMetaData();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        profiles.put(columns.getColumnName(i), fresh.get());
      }
      List<T> inOrder = List.copyOf(profiles.values());
      while (rows.next()) {
        for (int i = 0; i < inOrder.size(); i++) {
          String text = rows.getString(i + 1);
          if (text != null) {
            add.accept(inOrder.get(i), text);
          }
        }
      }
    }
    return profiles;
  }

  private String select(String items) {
    return "SELECT "
        + items
        + " FROM "
        + SqlPrinter.print(FILES.table(Exprs.text(path), format), "");
  }

  /** The last name in the path that has a word, less dates and wildcards at its ends. */
  private String title() {
    return Stream.of(
            new File(path).getAbsolutePath().replaceFirst("\\.[^/\\\\]*$", "").split("[/\\\\]", -1))
        .map(name -> name.replaceAll("^\\P{L}+|[^\\p{L}\\p{N}]\\P{L}*$", ""))
        .filter(name -> !name.isEmpty())
        .reduce((outer, inner) -> inner)
        .orElse("data");
  }

  private Refusal unreadable(String message) {
    // The rest of DuckDB's message is advice on options that a file's view does not have.
    String cause =
        message
            .lines()
            .map(String::strip)
            .takeWhile(line -> !line.matches("(?i)(possible |the search space|line 1:|try ).*"))
            .filter(line -> !line.isEmpty())
            .collect(joining(" "));
    return new Refusal(
        "%s cannot be read. %s\n%s"
            .formatted(
                path,
                cause,
                switch (format) {
                  case CSV ->
                      "A CSV file is UTF-8, with one header line and as many cells in every row.";
                  case JSON ->
                      "A JSON file is UTF-8 with no byte order mark, and holds an array of objects"
                          + " or one object after another.";
                  case PARQUET -> "Check the path, and that each file is whole.";
                }));
  }
}
