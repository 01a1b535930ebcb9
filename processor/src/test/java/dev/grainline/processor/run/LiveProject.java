package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.reflect.TypeToken;
import dev.grainline.TargetTool;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Model;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A project of SQLMesh or dbt in a temporary folder, on a database of its own. Compile first, then
 * load tables, plan and run. Times are UTC, such as {@code 2024-01-02} or {@code 2024-01-02
 * 06:00:00}.
 */
public final class LiveProject implements AutoCloseable {
  private static final String LINTER =
      """
      linter:
        enabled: true
        rules:
          - ambiguousorinvalidcolumn
          - invalidselectstarexpansion
          - noselectstar
          - nomissingexternalmodels
      """;

  private final Engine engine;
  private final TargetTool tool;
  private final Path folder;
  private final SourceTables sources = new SourceTables(this::query);
  private Set<String> generated = Set.of();
  private List<Model> models = List.of();

  public LiveProject(Engine engine) {
    this(engine, Records.TOOL);
  }

  public LiveProject(Engine engine, TargetTool tool) {
    this.engine = engine;
    this.tool = tool;
    Properties connection = engine.connection();
    try {
      folder = Files.createTempDirectory("grainline-" + engine.id());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Driver.open(tool, folder, Map.of("engine", engine.id(), "variables", connection));
  }

  /** The argument that goes with this project's tool. */
  public <T> T pick(T sqlmesh, T dbt) {
    return isDbt() ? dbt : sqlmesh;
  }

  public boolean isDbt() {
    return tool == TargetTool.DBT;
  }

  public Path folder() {
    return folder;
  }

  /** Compiles the records of a project that starts on 2024-01-01, and installs the result. */
  public Output compile(String records) {
    return compile("@Project(start = \"2024-01-01\")", records);
  }

  public Output compile(String packageAnnotations, String records) {
    Output output =
        Records.compile(engine.dialect(), tool, Records.sources(packageAnnotations, records));
    install(output);
    return output;
  }

  public void install(Output output) {
    models = output.warehouse().models();
    install(output.files());
  }

  /** Replaces the generated files, and makes the linter's warnings errors. */
  public void install(Map<String, String> files) {
    generated.stream()
        .filter(path -> !files.containsKey(path))
        .forEach(path -> delete(folder.resolve(path)));
    files.forEach(
        (path, text) ->
            write(
                path,
                path.equals("config.yaml")
                    ? text.substring(0, text.indexOf("linter:")) + LINTER
                    : text));
    generated = Set.copyOf(files.keySet());
    reload();
  }

  /** Takes these subfolders as the projects, as {@code sqlmesh -p a -p b} does. */
  public void use(String... paths) {
    Driver.call("use", folder, Map.of("paths", List.of(paths)));
  }

  /** Makes SQLMesh read the files again, as a new command would. */
  public void reload() {
    Driver.call("reload", folder, Map.of());
  }

  /** Loads the project while SQLMesh claims to be of another version. */
  public void loadAs(String version) {
    reload();
    Driver.call("load_as", folder, Map.of("version", version));
  }

  /** As {@code sqlmesh test} does. Gives how many passed, and on which engine. */
  public String unitTests() {
    return Driver.call("unit_tests", folder, Map.of()).get("summary").getAsString();
  }

  /** The settings that SQLMesh would connect with, given these variables too. */
  public Map<String, Object> connectionWith(Map<String, String> variables) {
    return Driver.GSON.fromJson(
        Driver.call("connection_with", folder, Map.of("variables", variables)),
        new TypeToken<Map<String, Object>>() {});
  }

  /** The statements by which SQLMesh has changed the models' tables since the last call. */
  public List<String> writes() {
    return statements("writes");
  }

  /** The queries of the audits that have run since the last call, under SQLMesh. */
  public List<String> audits() {
    return isDbt() ? List.of() : statements("audits");
  }

  /** As {@code sqlmesh format} does. */
  public void format() {
    Driver.call("format", folder, Map.of());
  }

  /** The rows of a model that reads only sources, without a plan. */
  public List<List<String>> evaluate(String model) {
    return Driver.GSON.fromJson(
        Driver.call("evaluate", folder, Map.of("model", model)).get("rows"),
        new TypeToken<List<List<String>>>() {});
  }

  private List<String> statements(String action) {
    return Driver.GSON.fromJson(
        Driver.call(action, folder, Map.of()).get("statements"), new TypeToken<List<String>>() {});
  }

  /** Lets go of the database until the next call, and gives its JDBC URL with the login. */
  public String releaseToJdbc() {
    String database =
        query(engine == Engine.TRINO ? "SELECT current_catalog" : "SELECT current_database()")
            .get(0)
            .get(0);
    reload();
    Properties server = engine.connection();
    if (engine == Engine.TRINO) {
      return "jdbc:trino://%s:%s/%s?user=%s"
          .formatted(
              server.get("TRINO_HOST"),
              server.get("TRINO_PORT"),
              database,
              server.get("TRINO_USER"));
    }
    return engine == Engine.DUCKDB
        ? "jdbc:duckdb:" + folder.resolve(database + ".duckdb")
        : "jdbc:postgresql://%s:%s/%s?user=%s&password=%s"
            .formatted(
                server.get("PGHOST"),
                server.get("PGPORT"),
                database,
                server.get("PGUSER"),
                server.get("PGPASSWORD"));
  }

  /** Adds to a file, such as a starter. */
  public void append(String path, String text) {
    try {
      write(path, Files.readString(folder.resolve(path)) + text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a file of the user's: a seed, a macro, a hand-written model, data. */
  public void write(String path, String text) {
    try {
      Files.createDirectories(folder.resolve(path).getParent());
      Files.writeString(folder.resolve(path), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Creates a table or replaces its rows. The first line of the {@link Grid} has a name and a SQL
   * type in each cell; with no type it is text. A cell that starts with {@code =} is SQL.
   */
  public void load(String table, String grid) {
    List<List<String>> lines = Grid.parse(grid);
    load(table, lines.get(0), lines.subList(1, lines.size()));
  }

  public void load(String table, List<String> header, List<List<String>> rows) {
    sources.load(table, header, rows);
  }

  /** Lints, plans and applies to production. */
  public Outcome plan(String time) {
    return plan("prod", time);
  }

  public Outcome plan(String environment, String time) {
    if (isDbt()) {
      assertWithMessage("dbt's one environment").that(environment).isEqualTo("prod");
      return run(time);
    }
    return outcome("plan", Map.of("environment", environment, "time", time, "apply", true));
  }

  /** As {@code sqlmesh plan} does with {@code --allow-destructive-model} for each of these. */
  public Outcome planAllowing(List<String> models, String time) {
    return outcome(
        "plan", Map.of("environment", "prod", "time", time, "apply", true, "allowed", models));
  }

  /** As {@code sqlmesh plan --forward-only} does. */
  public Outcome planForwardOnly(String time) {
    return outcome(
        "plan", Map.of("environment", "prod", "time", time, "apply", true, "forward_only", true));
  }

  /** As {@code sqlmesh clean} does. */
  public void clean() {
    Driver.call("clean", folder, Map.of());
    reload();
  }

  /** As {@code sqlmesh create_external_models} does. */
  public void createExternalModels() {
    Driver.call("create_external_models", folder, Map.of());
    reload();
  }

  /** Lints and plans for production, and applies nothing. */
  public Outcome preview(String time) {
    return outcome("plan", Map.of("environment", "prod", "time", time, "apply", false));
  }

  /** Runs production. A model that fails holds back only those that read it. */
  public Outcome run(String time) {
    return isDbt() ? dbt(time, "build") : outcome("run", Map.of("time", time));
  }

  /** Runs a command of dbt, as if at that time. */
  public Outcome dbt(String time, String... arguments) {
    return Driver.GSON
        .fromJson(
            Driver.call("dbt", folder, Map.of("time", time, "arguments", arguments)),
            DbtResults.class)
        .asOutcome(engine, models);
  }

  private Outcome outcome(String action, Map<String, ?> arguments) {
    return Driver.GSON.fromJson(Driver.call(action, folder, arguments), Outcome.class);
  }

  /** Runs a statement as it is written. Values come as text that is the same on every engine. */
  public List<List<String>> query(String statement) {
    return Driver.GSON.fromJson(
        Driver.call("sql", folder, Map.of("statement", statement)).get("rows"),
        new TypeToken<List<List<String>>>() {});
  }

  /** Asserts that a query gives the rows of a {@link Grid}, in any order. */
  public void assertRows(String query, String grid) {
    assertWithMessage(query).that(query(query)).containsExactlyElementsIn(Grid.parse(grid));
  }

  /** The engine's type for each column of {@code schema.table}, in order and in lower case. */
  public Map<String, String> columnTypes(String table) {
    String[] name = table.split("\\.");
    String standard =
        "SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = '%s'"
            + " AND table_name = '%s' ORDER BY ordinal_position";
    String postgres =
        "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid ="
            + " '\"%s\".\"%s\"'::regclass AND attnum > 0 ORDER BY attnum";
    Map<String, String> types = new LinkedHashMap<>();
    query(engine.pick(standard, postgres, standard).formatted(name[0], name[1]))
        .forEach(row -> types.put(row.get(0), row.get(1).toLowerCase(Locale.ROOT)));
    return types;
  }

  /** The tables that hold the versions of a model, as {@code schema.table}. */
  public List<String> physicalTables(String model) {
    if (isDbt()) {
      return List.of(model);
    }
    String schema = "sqlmesh__" + model.substring(0, model.indexOf('.'));
    return query(
            "SELECT table_name FROM information_schema.tables WHERE table_schema = '"
                + schema
                + "'")
        .stream()
        .map(row -> row.get(0))
        .filter(table -> table.matches(model.replace(".", "__") + "__[0-9]+"))
        .map(table -> schema + "." + table)
        .toList();
  }

  @Override
  public void close() throws IOException {
    Driver.call("close", folder, Map.of());
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).forEach(LiveProject::delete);
    }
  }

  private static void delete(Path path) {
    try {
      Files.delete(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
