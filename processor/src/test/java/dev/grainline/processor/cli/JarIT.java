package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.put;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the packaged jar as users do: through the launcher, {@code java -jar} and plain javac. */
class JarIT {
  private static final Path JAR = Path.of("target/grainline.jar").toAbsolutePath();
  private static final Path LAUNCHER = Path.of("../bin/grainline").toAbsolutePath();
  private static final Path JDK = Path.of(System.getProperty("java.home"));

  private record Result(int code, String output) {}

  @TempDir Path work;
  private List<Path> sources;

  @BeforeEach
  void writeSources() throws IOException {
    sources = Shop.writeTo(work.resolve("my src"));
  }

  @Test
  void plainJavacGivesWhatWriteWrites() throws Exception {
    assertThat(javac(JDK, sources)).isEqualTo(write());
    assertThat(run(LAUNCHER, "check", "my src", "--to", "generated/sqlmesh").code()).isEqualTo(0);
  }

  @Test
  void localeZoneAndFileOrderChangeNoByte() throws Exception {
    Map<String, String> written = write();
    List<Path> reversed = new ArrayList<>(sources);
    Collections.reverse(reversed);
    assertThat(
            javac(
                JDK,
                reversed,
                "-J-Duser.language=tr",
                "-J-Duser.country=TR",
                "-J-Duser.timezone=Pacific/Kiritimati"))
        .isEqualTo(written);
    succeed(
        "env",
        "LC_ALL=C",
        "GRAINLINE_JAVA_OPTS=-Duser.language=tr -Duser.timezone=America/Adak",
        LAUNCHER,
        "write",
        "my src",
        "--to",
        "turkish",
        "--dialect",
        "duckdb");
    assertThat(contents(work.resolve("turkish"))).isEqualTo(written);
  }

  @Test
  @Tag("toolchains")
  void anotherJdkChangesNoByte() throws Exception {
    Path jdk25 = Path.of(System.getenv("JAVA25_HOME"));
    assertThat(javac(jdk25, sources)).isEqualTo(write());
    assertThat(succeed("env", "JAVA_HOME=" + jdk25, LAUNCHER, "check", "my src", "--to", "out"))
        .isEqualTo("out is up to date.\n");
  }

  @Test
  void aWriteThatRunsOutOfSpaceChangesNothing() throws Exception {
    Map<String, String> written = write();
    // Its SQL would have DuckDB unpack a library that is over the size limit too.
    Files.delete(work.resolve("my src/shop/Invoice.java"));
    Shop.edit(work.resolve("my src/shop/Payment.java"), "One row per", "long ".repeat(1000));

    Result full =
        run(
            "bash",
            "-c",
            "ulimit -f 4; exec \"$@\"",
            "bash",
            LAUNCHER,
            "write",
            "my src",
            "--to",
            "out");
    assertThat(full.output()).matches("error: .*out.*File too large.*\n");
    assertThat(full.code()).isEqualTo(1);
    assertThat(contents(work.resolve("out"))).isEqualTo(written);
    assertThat(write()).doesNotContainKey("models/silver/invoice.sql");
  }

  @ParameterizedTest
  @ValueSource(strings = {"java.base", "java.se"})
  void aJavaWithNoCompilerIsNamed(String modules) throws Exception {
    Result result =
        run(
            JDK.resolve("bin/java"),
            "--limit-modules",
            modules,
            "-jar",
            JAR,
            "write",
            "my src",
            "--to",
            "out");
    assertThat(result.output()).startsWith("error: The Java at " + JDK + " has no compiler.");
    assertThat(result.code()).isEqualTo(2);
  }

  @Test
  void theLauncherSaysHowToBuildTheJar() throws Exception {
    Result result =
        run("bash", put(work, "bin/grainline", Files.readString(LAUNCHER)), "--version");
    assertThat(result.output()).contains("is not built. Run `mvn -DskipTests package`");
    assertThat(result.code()).isEqualTo(2);
  }

  @Test
  void printsItsVersion() throws Exception {
    assertThat(succeed(LAUNCHER, "--version")).matches("grainline \\d+\\.\\d+\\.\\d+.*\n");
  }

  private Map<String, String> write() throws Exception {
    succeed(LAUNCHER, "write", "my src", "--to", "out");
    Map<String, String> written = contents(work.resolve("out"));
    assertThat(written.keySet()).containsAtLeast(Shop.PAYMENT_SQL, "config.yaml", "grainline.json");
    return written;
  }

  private Map<String, String> javac(Path jdk, List<Path> files, String... options)
      throws Exception {
    List<Object> command =
        new ArrayList<>(
            List.of(jdk.resolve("bin/javac"), "-Xlint:all", "-Werror", "-encoding", "UTF-8"));
    command.add("-J-XX:TieredStopAtLevel=1");
    command.addAll(List.of("-cp", JAR, "-processorpath", JAR, "-d", "classes", "-s", "generated"));
    command.addAll(List.of(options));
    command.addAll(files);
    succeed(command.toArray());
    return contents(work.resolve("generated/sqlmesh"));
  }

  private String succeed(Object... command) throws Exception {
    Result result = run(command);
    assertWithMessage(result.output()).that(result.code()).isEqualTo(0);
    return result.output();
  }

  private Result run(Object... command) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList())
            .directory(work.toFile())
            .redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", JDK.toString());
    // The JVM announces this variable in its output.
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output);
  }
}
