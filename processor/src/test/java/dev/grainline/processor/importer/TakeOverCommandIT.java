package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The take-over of a small project that was never planned, and of one that cannot be read. */
class TakeOverCommandIT {
  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void writeProject() throws IOException {
    workspace = new Workspace(folder);
    write(
        "config.yaml",
        """
        gateways: {local: {connection: {type: duckdb, database: db.duckdb}}}
        model_defaults: {dialect: duckdb, start: '2024-01-01'}
        """);
    write(
        "external_models.yaml", "- {name: raw.sales, columns: {id: INT, shop: TEXT, units: INT}}");
    write(
        "models/sale.sql", "MODEL (name core.sale, kind FULL, grain id);\nSELECT * FROM raw.sales");
    // As Windows saves it.
    write(
        "models/shop.sql",
        "MODEL (name marts.shop, kind FULL);\r\n"
            + "SELECT shop,\r\n"
            + "  MAX(units) AS most\r\n"
            + "FROM core.sale GROUP BY shop\r\n");
  }

  @Test
  void aTrialChangesNothingAndPartsCanFollowOneAnother() throws IOException {
    Map<Path, String> before = files(workspace.project());
    assertThat(workspace.takeOver("--table", "core.sale").succeeded())
        .contains("The project is unchanged.");
    assertThat(files(workspace.project())).isEqualTo(before);

    assertThat(workspace.takeOver("--table", "core.sale", "--take-over").succeeded())
        .contains("left: marts.shop, since it was not selected.");
    assertThat(workspace.takeOver("--take-over").succeeded()).contains("Taken over: 1 of 1 models");
    assertThat(workspace.declaration("marts/Shop"))
        .endsWith(
            "SELECT shop, MAX(units) AS most FROM core.sale GROUP BY shop \"\"\") public record"
                + " Shop(@Grain String shop, Integer most) {}");
    workspace.compile();
    assertThat(workspace.takeOver("--take-over").failed(1))
        .contains("no model that a new record could stand for");
    assertThat(workspace.project().resolve("db.duckdb").toFile().exists()).isFalse();
  }

  @Test
  void aModelStaysIfItsRecordWouldNeedTheNameOfAnother() throws IOException {
    write(
        "models/latest.sql",
        "MODEL (name core.latest, kind INCREMENTAL_BY_UNIQUE_KEY (unique_key id));\n"
            + "SELECT id FROM core.latest__staged");
    write(
        "models/staged.sql",
        "MODEL (name core.latest__staged, kind VIEW);\nSELECT id FROM raw.sales");
    assertThat(workspace.takeOver().succeeded())
        .contains("left: core.latest, since its record would need the name core.latest__staged");
    workspace.compile();
  }

  @Test
  void aProjectThatDoesNotLoad() throws IOException {
    write("models/broken.sql", "MODEL (name core.broken);\nSELECT (");
    assertThat(refusal("../bin/python"))
        .containsMatch("(?s)SQLMesh cannot load the project: .*broken.sql.*sqlmesh info");
  }

  @Test
  void aPythonWithoutSqlMesh() throws IOException {
    // Without "site", it has no packages.
    Path python = script("exec '" + Path.of("../bin/python").toAbsolutePath() + "' -S \"$@\"");
    assertThat(refusal(python)).containsMatch("has no SQLMesh .* with --python");
  }

  @Test
  void aPythonThatIsMissingOrDies() throws IOException {
    assertThat(refusal(folder.resolve("none"))).contains("none could not be started");
    assertThat(refusal(script("echo out of memory; exit 3")))
        .containsMatch("(?s)stopped before it had read the project.*out of memory");
  }

  @Test
  void aFolderThatIsNoProject() throws IOException {
    Files.delete(workspace.project().resolve("config.yaml"));
    assertThat(refusal("../bin/python")).contains("has no config.yaml or config.py");
  }

  @Test
  void aFileInTheWayOfAReplacedOne() throws IOException {
    write("replaced/models/shop.sql", "-- From an earlier time.");
    assertThat(refusal("../bin/python")).contains("shop.sql exists, and would be overwritten");
  }

  /** Gives the message of a take-over that fails and leaves every file as it was. */
  private String refusal(Object python) throws IOException {
    Map<Path, String> before = files(folder);
    String output = workspace.takeOverWith(python, "--take-over").failed(1);
    assertThat(files(folder)).isEqualTo(before);
    assertThat(output).doesNotContainMatch("Traceback|\\tat ");
    return output;
  }

  private Path script(String line) throws IOException {
    Path file = Files.writeString(folder.resolve("python"), "#!/bin/sh\n" + line + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private void write(String path, String text) throws IOException {
    Path file = workspace.project().resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static Map<Path, String> files(Path root) throws IOException {
    Map<Path, String> files = new HashMap<>();
    try (Stream<Path> walk = Files.walk(root)) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.readString(file));
      }
    }
    return files;
  }
}
