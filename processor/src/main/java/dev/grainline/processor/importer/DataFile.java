package dev.grainline.processor.importer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.grainline.processor.dialect.DuckDbDialect;
import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.sqltree.Expr;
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
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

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
    List<Field> fields;
    try (ResultSet rows = statement.executeQuery(select("*"))) {
      List<String> names = names(rows);
      Sheet sheet = new Sheet(path, names);
      while (rows.next()) {
        List<@Nullable String> row = new ArrayList<>();
        for (int i = 1; i <= names.size(); i++) {
          row.add(rows.getString(i));
        }
        sheet.add(row);
      }
      fields = sheet.fields(notes);
    }
    for (String file : texts(statement, "FROM glob(" + Quoting.literal(path) + ")")) {
      checkSkippedLines(statement, file, notes);
    }
    return fields;
  }

  /** DuckDB takes all lines before the first of the widest for a title, even if they are rows. */
  private void checkSkippedLines(Statement statement, String file, Consumer<String> notes)
      throws SQLException, Refusal {
    String read = SqlPrinter.print(FILES.table(Exprs.text(file), format), "");
    String sniff = "SELECT SkipRows FROM " + read.replaceFirst("^READ_CSV", "SNIFF_CSV");
    long skipped = Long.parseLong(texts(statement, sniff).get(0));
    if (skipped == 0) {
      return;
    }
    if (texts(statement, "SELECT 1 FROM " + read + " LIMIT 1").isEmpty()) {
      throw new Refusal(
          "%s cannot be read as a table: line %d has more cells than those before it. Quote the cell that holds a separator."
              .formatted(file, skipped + 1));
    }
    notes.accept(
        "%s is read from line %d on, since the lines before it have fewer cells. Check that it is the header."
            .formatted(file, skipped + 1));
  }

  private static List<String> texts(Statement statement, String query) throws SQLException {
    List<String> texts = new ArrayList<>();
    try (ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        texts.add(rows.getString(1));
      }
    }
    return texts;
  }

  private List<Field> json(Statement statement) throws SQLException {
    List<String> columns;
    try (ResultSet none = statement.executeQuery(select("*") + " LIMIT 0")) {
      columns = names(none);
    }
    String keyLists =
        "SELECT DISTINCT to_json(json_keys(json)) FROM read_json_objects(%s) WHERE json IS NOT NULL"
            .formatted(Quoting.literal(path));
    List<String> names = JsonColumns.withoutRespellings(columns, texts(statement, keyLists));
    Expr members = FILES.table(Exprs.text(path), format, names);
    try (ResultSet rows = statement.executeQuery("FROM " + SqlPrinter.print(members, ""))) {
      List<JsonProfile> profiles = names.stream().map(name -> new JsonProfile(0)).toList();
      while (rows.next()) {
        for (int i = 0; i < names.size(); i++) {
          profiles
              .get(i)
              .add(JsonParser.parseString(requireNonNullElse(rows.getString(i + 1), "null")));
        }
      }
      return IntStream.range(0, names.size())
          .mapToObj(i -> new Field(names.get(i), profiles.get(i).type()))
          .toList();
    }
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

  private static List<String> names(ResultSet rows) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    List<String> names = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      names.add(columns.getColumnName(i));
    }
    return names;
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
            .replaceFirst("(?s)^.*pending query result\\s+Error: ", "")
            .replace("Error when sniffing file \"\".", "")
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
                      "A CSV file is UTF-8, with one kind of line end, one header line, and as many"
                          + " cells in every row.";
                  case JSON ->
                      "A JSON file is UTF-8 with no byte order mark, and holds an array of objects"
                          + " or one object after another.";
                  case PARQUET -> "Check the path, and that each file is whole.";
                }));
  }
}
