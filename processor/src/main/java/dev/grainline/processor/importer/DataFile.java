package dev.grainline.processor.importer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.grainline.internal.dialect.DuckDbDialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.internal.types.FileColumn;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.FileShape;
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
import java.util.Locale;
import java.util.Map;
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
public record DataFile(String path, String pathInProject, FileFormat format, CsvLayout layout) {
  private static final SqlDialect.FileAccess FILES = new DuckDbDialect().files().orElseThrow();

  public FoundTable table(Consumer<String> notes) throws Refusal {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("jdbc_stream_results", "true");
    try (Connection duckDb = new DuckDBDriver().connect(Database.DUCKDB, settings);
        Statement statement = duckDb.createStatement()) {
      List<FoundField> fields =
          switch (format) {
            case CSV -> csv(statement, notes);
            case JSON -> json(statement);
            case PARQUET -> parquet(statement);
          };
      return new FoundTable(
          new FoundTable.InFiles(
              pathInProject, title(), format == FileFormat.CSV ? layout : CsvLayout.USUAL),
          "",
          fields);
    } catch (SQLException | JsonParseException e) {
      throw unreadable(String.valueOf(e.getMessage()));
    }
  }

  private List<FoundField> csv(Statement statement, Consumer<String> notes)
      throws SQLException, Refusal {
    Map<String, String> byFolded = new LinkedHashMap<>();
    for (String file : texts(statement, "FROM glob(" + Quoting.literal(path) + ")")) {
      String top =
          "SELECT coalesce(text, '') FROM read_csv(%s, columns = {text: 'TEXT'}, auto_detect = false, header = false, delim = '', quote = '', escape = '', strict_mode = false, new_line = '\\n', hive_partitioning = false, encoding = %s) LIMIT 200"
              .formatted(Quoting.literal(file), Quoting.literal(layout.engineEncoding()));
      new HeaderGuess(file, layout)
          .names(texts(statement, top), notes)
          .forEach(name -> byFolded.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
    }
    List<String> names = List.copyOf(byFolded.values());
    Sheet sheet = new Sheet(path, names);
    if (!names.isEmpty()) {
      try (ResultSet rows = statement.executeQuery(rows(names, FileColumn.Form.TEXT))) {
        while (rows.next()) {
          List<@Nullable String> row = new ArrayList<>();
          for (int i = 1; i <= names.size(); i++) {
            row.add(rows.getString(i));
          }
          sheet.add(row);
        }
      }
    }
    return sheet.fields(notes);
  }

  private String rows(List<String> names, FileColumn.Form form) {
    return FILES.rows(
        Exprs.text(path),
        new FileShape(
            format, layout, names.stream().map(name -> new FileColumn(name, form)).toList()));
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

  private List<FoundField> json(Statement statement) throws SQLException, Refusal {
    String any = "(" + rows(List.of("any"), FileColumn.Form.TEXT) + ")";
    List<String> worst =
        texts(
            statement,
            "SELECT _gl_file || ' ' || _gl_fault FROM " + any + " ORDER BY 1 NULLS LAST LIMIT 1");
    if (worst.isEmpty() || worst.get(0) != null) {
      throw unreadable(worst.isEmpty() ? "It holds no object." : worst.get(0));
    }
    List<String> columns;
    try (ResultSet none = statement.executeQuery(select("*") + " LIMIT 0")) {
      columns = names(none);
    }
    String keyLists =
        "SELECT DISTINCT to_json(json_keys(json)) FROM read_json_objects(%s) WHERE json IS NOT NULL"
            .formatted(Quoting.literal(path));
    List<String> names = JsonColumns.withoutRespellings(columns, texts(statement, keyLists));
    try (ResultSet rows = statement.executeQuery(rows(names, FileColumn.Form.JSON))) {
      List<JsonProfile> profiles = names.stream().map(name -> new JsonProfile(0)).toList();
      while (rows.next()) {
        for (int i = 0; i < names.size(); i++) {
          profiles
              .get(i)
              .add(JsonParser.parseString(requireNonNullElse(rows.getString(i + 1), "null")));
        }
      }
      return IntStream.range(0, names.size())
          .mapToObj(i -> new FoundField(names.get(i), profiles.get(i).type()))
          .toList();
    }
  }

  private List<FoundField> parquet(Statement statement) throws SQLException {
    SqlTypes types = new SqlTypes(EngineProfile.EMBEDDED);
    List<FoundField> fields = new ArrayList<>();
    try (ResultSet columns = statement.executeQuery("DESCRIBE " + select("*"))) {
      while (columns.next()) {
        fields.add(new FoundField(columns.getString(1), types.ofColumn(columns.getString(2))));
      }
    }
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).name();
      if (fields.get(i).type() instanceof FoundField.Plain plain && plain.type().isFloating()) {
        try (ResultSet finite =
            statement.executeQuery(
                select("bool_and(isfinite(" + Quoting.identifier(name) + "))"))) {
          if (finite.next() && Boolean.FALSE.equals(finite.getObject(1))) {
            String note =
                "holds NaN or infinity, so it is a String. To read those as NULL, make it a Double"
                    + " with @NullIf({\"nan\", \"-nan\", \"inf\", \"-inf\"}).";
            fields.set(i, new FoundField(name, new FoundField.AsText(note)));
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

  /** DuckDB's own reading, which tells what columns there are. */
  private String select(String items) {
    String reader =
        format == FileFormat.PARQUET
            ? "read_parquet(%s, union_by_name = true)"
            : "read_json(%s, records = true, maximum_depth = 1, sample_size = -1,"
                + " map_inference_threshold = -1, field_appearance_threshold = 0, union_by_name ="
                + " true)";
    return "SELECT " + items + " FROM " + reader.formatted(Quoting.literal(path));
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
            .replaceFirst("^Invalid Input Error: ", "")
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
                      "A CSV file is taken for UTF-8. import takes the options of @FileSource as"
                          + " --encoding (such as latin-1 or utf-16), --delimiter, --quote,"
                          + " --skip-top, --skip-bottom and --short-rows.";
                  case JSON ->
                      "A JSON file is UTF-8 with no byte order mark, and holds an array of objects"
                          + " or one object after another.";
                  case PARQUET -> "Check the path, and that each file is whole.";
                }));
  }
}
