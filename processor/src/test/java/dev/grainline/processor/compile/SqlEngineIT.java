package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When DuckDB is loaded, and that it runs nothing. Each case needs a JVM of its own. */
class SqlEngineIT {
  private static final Path JAR = Path.of("target/grainline.jar").toAbsolutePath();
  private static final String PLAIN = "@dev.grainline.Source(\"raw.t\") record T(int id) {}\n";
  private static final String WITH_SQL =
      PLAIN
          + "@dev.grainline.Entity(from = T.class, where = \"%s\") record A(@dev.grainline.Grain"
          + " int id) {}";

  @TempDir Path folder;

  @Test
  void aProjectWithoutSqlNeverLoadsIt() throws Exception {
    assertThat(compile(PLAIN, 1, folder.resolve("absent"))).isEmpty();
    assertThat(compile(WITH_SQL.formatted("id > 0"), 1, folder.resolve("absent")))
        .contains("error: [sql-engine] A: DuckDB");
  }

  @Test
  void threeModulesInOneJvmUnpackItOnce() throws Exception {
    assertThat(compile(WITH_SQL.formatted("id > 0"), 3, folder)).isEqualTo("unpacked\n");
  }

  @Test
  void compilingEvaluatesNothing() throws Exception {
    String fails =
        "error('ran') AND CAST('x' AS INT) = 1 AND (SELECT count(*) FROM range(1e15::BIGINT)) > 0";

    assertThat(compile(WITH_SQL.formatted(fails), 1, folder)).isEqualTo("unpacked\n");
  }

  /** What javac prints, then a line for each copy of the native library. */
  private String compile(String source, int times, Path temporary) throws Exception {
    Files.writeString(folder.resolve("T.java"), source);
    Files.writeString(
        folder.resolve("Build.java"),
        """
        class Build {
          public static void main(String[] args) {
            for (int i = 0; i < Integer.parseInt(args[1]); i++) {
              com.sun.tools.javac.Main.compile(new String[] {"-cp", args[0], "-processorpath", args[0], "-d", "out" + i, "T.java"});
            }
            for (String name : new java.io.File(".").list()) {
              System.out.print(name.contains("duckdb") ? "unpacked\\n" : "");
            }
          }
        }
        """);
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                "Build.java",
                JAR.toString(),
                Integer.toString(times))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(java.getInputStream().readAllBytes(), UTF_8)
        .replaceAll("WARNING: java.io.tmpdir.*\n", "");
  }
}
