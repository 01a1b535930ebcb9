package dev.grainline.processor.cli;

import static java.util.Objects.requireNonNullElse;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.processor.importer.DataFile;
import dev.grainline.processor.importer.Database;
import dev.grainline.processor.importer.Drafts;
import dev.grainline.processor.importer.ExternalModelsFile;
import dev.grainline.processor.importer.FoundTable;
import dev.grainline.processor.importer.Selection;
import dev.grainline.processor.javagen.RecordDraft;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.takeover.TakeOver;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = "Write records for a SQLMesh project, a database, data files or external models.",
    footer = "A database's password comes from the variable GRAINLINE_PASSWORD.")
final class ImportCommand implements Callable<Integer> {
  private static final String DUCKDB_FILE = "(?is).*\\.(duckdb|ddb|db)";
  private static final String YAML_FILE = "(?is).*\\.ya?ml";

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "FROM",
      arity = "1..*",
      description =
          "A SQLMesh project's folder, a JDBC URL, a DuckDB file, an external_models.yaml, or CSV,"
              + " JSON and Parquet files.")
  private List<String> inputs = List.of();

  @Option(names = "--to", paramLabel = "SRC", required = true, description = "The source root.")
  private Path root = Path.of(".");

  @Option(
      names = "--package",
      paramLabel = "NAME",
      required = true,
      description = "The package of the records.")
  private String packageName = "";

  @Option(
      names = "--sqlmesh",
      paramLabel = "DIR",
      description = "The SQLMesh project; by default that of the YAML file, or else sqlmesh.")
  private @Nullable Path project;

  @Option(names = "--schema", paramLabel = "NAME", description = "Only this schema. Repeatable.")
  private List<String> schemas = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Only this table or schema.table; * is any text. Repeatable.")
  private List<String> tables = new ArrayList<>();

  @Option(names = "--user", paramLabel = "NAME", description = "The database's user.")
  private @Nullable String user;

  @Option(
      names = "--classpath",
      paramLabel = "CP",
      description = "The jars of a JDBC driver, or those that the sources under SRC need.")
  private String classPath = "";

  @Option(
      names = "--dialect",
      paramLabel = "D",
      description = "The project's dialect, if not the database's: ${COMPLETION-CANDIDATES}.")
  private @Nullable Dialect dialect;

  @Option(
      names = "--python",
      paramLabel = "PATH",
      description = "The Python that has the project's SQLMesh; by default python3.")
  private @Nullable String python;

  @Option(
      names = "--take-over",
      description =
          "Move the project's files that the records replace to replaced/, and generate new ones.")
  private boolean takeOver;

  @Mixin private CsvOptions csv = new CsvOptions();

  @Override
  public Integer call() throws IOException, Refusal {
    checkArguments();
    String input = inputs.get(0);
    Selection selection = new Selection(schemas, tables);
    if (isProject(input)) {
      Failures.requireCompiler(spec.commandLine());
      TakeOver.run(
              new TakeOver.Job(
                  Path.of(input),
                  requireNonNullElse(python, "python3"),
                  root,
                  packageName,
                  selection,
                  ClassPath.entries(classPath),
                  takeOver,
                  this::showProgress))
          .forEach(spec.commandLine().getOut()::println);
      return Main.FINE;
    }
    ImportTarget target = new ImportTarget(root, packageName, project(input));
    Optional<Database> database = database(input);
    Optional<Dialect> given =
        Optional.ofNullable(dialect).or(() -> database.flatMap(Database::dialect));
    Dialect chosen = given.isPresent() ? given.get() : target.configuredDialect();
    List<String> notes = new ArrayList<>();
    List<FoundTable> found = new ArrayList<>();
    if (database.isPresent()) {
      found.addAll(database.get().tables(selection, notes::add));
      if (database.get().dialect().filter(chosen::equals).isEmpty()) {
        notes.add(
            "The project runs on %s, which must reach these tables under the same names."
                .formatted(chosen));
      }
    } else if (input.matches(YAML_FILE)) {
      found.addAll(new ExternalModelsFile(Path.of(input), chosen).tables(selection, notes::add));
    } else {
      if (SqlDialect.of(chosen).files().isEmpty()) {
        throw new Refusal(
            "Only DuckDB reads files in place, and the project runs on %s. Load them into tables and import those."
                .formatted(chosen));
      }
      for (String file : inputs) {
        found.add(
            new DataFile(
                    file, target.fromProject(file), FileFormat.of(file).orElseThrow(), csv.layout())
                .table(notes::add));
      }
    }
    List<RecordDraft> records = Drafts.of(found, chosen, notes::add);
    PrintWriter out = spec.commandLine().getOut();
    if (!records.isEmpty()) {
      target
          .write(records, chosen, database.flatMap(Database::duckDbFile), notes::add)
          .forEach(out::println);
    }
    notes.forEach(note -> out.println("note: " + note));
    if (records.isEmpty()) {
      throw new Refusal("Found no table to import. Check that FROM names the right place.");
    }
    out.printf("Next: grainline write %s --to %s%n", root, target.project());
    return Main.FINE;
  }

  private void checkArguments() {
    if (!SourceVersion.isName(packageName)) {
      throw wrongCall("--package \"" + packageName + "\" is not a name such as com.acme.shop.");
    }
    csv.layout()
        .fault()
        .ifPresent(
            fault -> {
              throw wrongCall(
                  "--"
                      + fault.getKey().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT)
                      + " "
                      + fault.getValue()
                      + ".");
            });
    // An unset shell variable must not stand for the working directory.
    if (root.toString().isEmpty()) {
      throw wrongCall("--to is empty. Name a source root, such as src/main/java.");
    }
    if (inputs.size() == 1 && isProject(inputs.get(0))) {
      if (project != null || dialect != null || user != null) {
        throw wrongCall(
            "A project's configuration gives its connection and dialect. Leave out --sqlmesh,"
                + " --dialect and --user.");
      }
      return;
    }
    if (takeOver || python != null) {
      throw wrongCall(
          "--take-over and --python are for the folder of a SQLMesh project, and %s is none."
              .formatted(inputs.get(0).replaceFirst("(?s)://.*", "://...")));
    }
    for (String input : inputs) {
      boolean data = !input.startsWith("jdbc:") && FileFormat.of(input).isPresent();
      if (!data && database(input).isEmpty() && !input.matches(YAML_FILE)) {
        throw wrongCall(
            "%s is no folder and no JDBC URL (jdbc:...), and does not end in .duckdb, .yaml, %s."
                .formatted(
                    input.replaceFirst("(?s)://.*", "://..."),
                    "." + String.join(", .", FileFormat.extensions())));
      } else if (!data && inputs.size() > 1) {
        throw wrongCall("Only data files can be imported together. Import the others one by one.");
      } else if (data && input.contains("://")) {
        throw wrongCall(
            "Only local files can be imported. Download one, then edit its @FileSource.");
      } else if (data && !new Selection(schemas, tables).isAll()) {
        throw wrongCall("A data file is one table. Leave out --schema and --table.");
      }
    }
  }

  private static boolean isProject(String input) {
    return FileFormat.of(input).isEmpty() && new File(input).isDirectory();
  }

  private void showProgress(String line) {
    spec.commandLine().getErr().println(line);
    spec.commandLine().getErr().flush();
  }

  private Optional<Database> database(String input) {
    List<Path> drivers = ClassPath.entries(classPath);
    boolean url = input.startsWith("jdbc:");
    return url || input.matches(DUCKDB_FILE)
        ? Optional.of(new Database(url ? input : Database.DUCKDB + input, user, drivers))
        : Optional.empty();
  }

  private Path project(String input) {
    if (project != null) {
      return project;
    }
    if (input.startsWith("jdbc:") || !input.matches(YAML_FILE)) {
      return Path.of("sqlmesh");
    }
    Path folder = Path.of(input).resolveSibling("");
    Path around = folder.endsWith("external_models") ? folder.resolveSibling("") : folder;
    return around.toString().isEmpty() ? Path.of(".") : around;
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
