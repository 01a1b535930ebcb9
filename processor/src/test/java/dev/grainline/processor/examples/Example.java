package dev.grainline.processor.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A copy of an example, whose checked-in project the real SQLMesh runs on DuckDB. */
public record Example(Path folder) {
  /** What a build or a run by hand leaves in an example. */
  private static final Pattern LEFTOVER =
      Pattern.compile("target(/.*)?|(sqlmesh|dbt)/(target|\\.cache|logs|.*\\.duckdb).*");

  public static Path original(String name) {
    return Run.ROOT.resolve("example-models").resolve(name);
  }

  public static Example copy(String name, Path folder) throws IOException {
    Path original = original(name);
    for (Path file : files(name)) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.copy(original.resolve(file), folder.resolve(file));
    }
    return new Example(folder);
  }

  /** The files of an example, relative to it. */
  static List<Path> files(String name) throws IOException {
    Path original = original(name);
    try (Stream<Path> paths = Files.walk(original)) {
      return paths
          .filter(Files::isRegularFile)
          .map(original::relativize)
          .filter(path -> !LEFTOVER.matcher(path.toString()).matches())
          .toList();
    }
  }

  /** The files of an example's SQLMesh project, by their paths in it. */
  public static Map<String, String> checkedInProject(String name) throws IOException {
    Map<String, String> project = new HashMap<>();
    for (Path file : files(name)) {
      if (file.startsWith("sqlmesh")) {
        project.put(
            Path.of("sqlmesh").relativize(file).toString(),
            Files.readString(original(name).resolve(file)));
      }
    }
    return project;
  }

  /** Regenerates the project from the copy's records. */
  Run write() throws IOException, InterruptedException {
    return Run.of(folder, "bin/grainline", "write", "src/main/java", "--to", "sqlmesh");
  }

  /** Applies any change and loads all that is due by that time. */
  public Run plan(String time) throws IOException, InterruptedException {
    return Run.of(
        folder.resolve("sqlmesh"),
        "bin/sqlmesh",
        "plan",
        "--auto-apply",
        "--no-prompts",
        "--run",
        "--execution-time",
        time);
  }

  /** Runs one of the example's data scripts. */
  public void load(String script) throws IOException, SQLException {
    execute(Files.readString(folder.resolve("data").resolve(script + ".sql")));
  }

  void execute(String sql) throws SQLException {
    try (Connection database = connect();
        Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Each row as DuckDB's own text, with {@code " | "} between values. */
  List<String> rows(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection database = connect();
        Statement statement = database.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT concat_ws(' | ', *COLUMNS(*)) FROM (SELECT coalesce(CAST(COLUMNS(*) AS"
                    + " TEXT), 'NULL') FROM ("
                    + query
                    + "))")) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }

  /** Values come as text. */
  public List<List<String>> query(String query) {
    try (Connection database = connect();
        Statement statement = database.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("sqlmesh/db.duckdb"));
  }
}
