package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.contents;

import dev.grainline.processor.examples.Example;
import dev.grainline.processor.examples.Run;
import dev.grainline.processor.sync.Folders;
import dev.grainline.processor.sync.ProjectFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;

/** A folder outside the checkout. {@link #in} gives it the shop's records, and no build file. */
record UserProject(Path folder, Map<String, String> variables) {
  static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
  static final String SOURCES = "src/main/java/com/acme/shop/";

  /** For each JVM that a build starts. Seeing one core, it takes the serial collector. */
  static final String QUICK_JVM =
      "-XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=1 -Xms384m -XX:MetaspaceSize=256m"
          + " -XX:-UsePerfData";

  static UserProject in(Path folder, Path jdk, Map<String, String> variables) throws Exception {
    UserProject project = empty(folder, jdk, variables);
    project
        .run(
            """
            mkdir src sqlmesh
            cp -R "$SHOP/data" .
            cp -R "$SHOP/src/main" src
            cp -R "$SHOP/sqlmesh/seeds" sqlmesh
            """)
        .succeeded();
    return project;
  }

  static UserProject empty(Path folder, Path jdk, Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("JAVA_HOME", jdk.toString());
    all.put("PATH", jdk.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    all.put("JAVA_TOOL_OPTIONS", QUICK_JVM);
    all.putIfAbsent("GRAINLINE", Run.ROOT.toString());
    all.put("SHOP", Example.original("shop").toString());
    return new UserProject(folder, all);
  }

  static Path jdk25() {
    String home = System.getenv("JAVA25_HOME");
    assertWithMessage("JAVA25_HOME").that(home).isNotNull();
    return Path.of(home);
  }

  Run run(String lines) throws IOException, InterruptedException {
    return Run.shell(folder, variables, lines);
  }

  void put(String path, String text) throws IOException {
    Folders.put(folder, path, text);
  }

  void edit(String record, String from, String to) throws IOException {
    String text = Files.readString(folder.resolve(SOURCES + record + ".java"));
    assertThat(text).contains(from);
    put(SOURCES + record + ".java", text.replace(from, to));
  }

  /** The files under a folder of the project. */
  SortedMap<String, String> files(String path) throws IOException {
    return contents(folder.resolve(path));
  }

  void assertHoldsTheShopsSql(String path) throws IOException {
    assertThat(new ProjectFolder(folder.resolve(path)).stampedFiles())
        .isEqualTo(new ProjectFolder(Example.original("shop").resolve("sqlmesh")).stampedFiles());
  }

  /** Other tests plan the shop's SQL, so a build that gives the same bytes need not. */
  void assertBuiltTheShop(String classes) throws IOException {
    assertHoldsTheShopsSql("sqlmesh");
    assertThat(Files.exists(folder.resolve(classes).resolve("com/acme/shop/RevenueReport.class")))
        .isTrue();
  }

  /** Plans the first day, and reads a mart with the classes that the build has compiled. */
  void assertPlans(String classes) throws Exception {
    Example shop = new Example(folder);
    shop.load("2024-01-30");
    shop.plan("2024-01-31").succeeded();
    String report =
        "java -cp \"%s:$GRAINLINE/processor/target/grainline.jar\" com.acme.shop.RevenueReport"
            + " jdbc:duckdb:sqlmesh/db.duckdb";
    assertThat(run(report.formatted(classes)).succeeded().lines().toList())
        .containsAtLeast("2024-01-01 consumer 24.90", "2024-01-01 business 120.00");
  }
}
