package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;

import dev.grainline.processor.cli.Main;
import dev.grainline.processor.examples.Run;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code init} writes and refuses. {@link BuildToolsIT} builds and plans it. */
class InitTest {
  @TempDir Path folder;

  @Test
  void writesThePomOfTheManualAndSqlThatIsUpToDate() throws IOException {
    init(folder, "com.acme.shop").succeeded();

    Map<String, String> files = contents(folder);
    assertThat(files.get("pom.xml")).isEqualTo(Page.sample("Maven", "xml"));
    assertThat(files.get("pom.xml").lines().count()).isAtMost(45);
    assertThat(files.get("bin/requirements.txt"))
        .isEqualTo(Files.readString(Run.ROOT.resolve("bin/requirements.txt")));
    assertThat(
            grainline("check", folder + "/src/main/java", "--to", folder + "/sqlmesh").succeeded())
        .isEqualTo(folder + "/sqlmesh is up to date.\n");
  }

  @Test
  void writesTheGradleBuildOfTheManual() throws IOException {
    grainline("init", folder.toString(), "--package", "shop", "--gradle").succeeded();

    assertThat(contents(folder)).containsEntry("build.gradle.kts", Page.sample("Gradle", "kotlin"));
    assertThat(contents(folder)).doesNotContainKey("pom.xml");
  }

  @Test
  void quotesTheFolderInTheCommandsThatItPrints() {
    assertThat(init(folder.resolve("new/Jo's shop"), "Shop_2").succeeded())
        .contains("  '" + folder + "/new/Jo'\\''s shop/bin/sqlmesh' plan --auto-apply");
  }

  @Test
  void keepsTheFilesOfAFreshClone() throws IOException {
    Folders.put(folder, ".gitignore", "mine");
    Folders.put(folder, "bin/deploy", "mine");

    assertThat(init(folder, "shop").succeeded()).containsMatch("was kept. Add these .* \\.venv/");
    assertThat(contents(folder)).containsAtLeast(".gitignore", "mine", "bin/deploy", "mine");
  }

  @ParameterizedTest
  @CsvSource({
    "pom.xml, 'pom.xml exists, so this folder has a build already'",
    "build.gradle, 'build.gradle exists, so this folder has a build already'",
    "src/main/java/Mine.java, src/main/java is in the way",
    "sqlmesh/config.py, sqlmesh is in the way",
    "bin/sqlmesh, bin/sqlmesh is in the way",
    "bin, bin is in the way"
  })
  void overwritesNothing(String path, String message) throws IOException {
    Folders.put(folder, path, "mine");

    assertThat(init(folder, "shop").failed()).startsWith("error: " + folder + "/" + message);
    assertThat(contents(folder)).containsExactly(path, "mine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "my-shop", "com..shop", "com.new", "1shop", "a/b", "a$b", "java.shop"})
  void refusesABadPackage(String name) throws IOException {
    assertThat(init(folder, name).failed()).containsMatch("^error: --package .* com.acme.shop");
    assertThat(contents(folder)).isEmpty();
  }

  @Test
  void aFailureHalfwayLeavesNothing() throws IOException {
    assertThat(init(folder.resolve("new"), "x".repeat(300)).failed()).contains("too long");

    try (Stream<Path> left = Files.list(folder)) {
      assertThat(left.toList()).isEmpty();
    }
  }

  private static Run init(Path folder, String packageName) {
    return grainline("init", folder.toString(), "--package", packageName);
  }

  private static Run grainline(String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output, true);
    return new Run(Main.run(printer, printer, arguments), output.toString());
  }
}
