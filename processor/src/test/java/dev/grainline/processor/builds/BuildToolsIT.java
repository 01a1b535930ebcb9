package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.builds.UserProject.QUICK_JVM;
import static dev.grainline.processor.builds.UserProject.THIS_JDK;

import dev.grainline.processor.examples.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Maven and Gradle, on a Grainline that was cloned and installed into a repository of its own. */
@Tag("long")
class BuildToolsIT {
  private static final String INIT = "\"$GRAINLINE/bin/grainline\" init . --package com.acme.shop";
  private static final String FIXTURE =
      """
      package com.acme.shop;

      @dev.grainline.Mart(from = Order.class)
      record Fixture(@dev.grainline.Grain String orderId) {}
      """;

  @TempDir static Path work;
  private static Path repository;
  private static Map<String, String> variables;

  @BeforeAll
  static void cloneAndInstall() throws Exception {
    repository = work.resolve("repository");
    Path downloads = Path.of(System.getProperty("grainline.repository"));
    linkAllBut("dev", downloads, repository);
    linkAllBut("grainline", downloads.resolve("dev"), repository.resolve("dev"));
    String options = "-Dmaven.repo.local=" + repository;
    variables =
        Map.of(
            "CHECKOUT", Run.ROOT.toString(),
            "GRAINLINE", work.resolve("grainline").toString(),
            // Spares each new project its own install of SQLMesh.
            "GRAINLINE_VENV", System.getenv().getOrDefault("GRAINLINE_VENV", Run.ROOT + "/.venv"),
            "JAVA_HOME", THIS_JDK.toString(),
            "JAVA_TOOL_OPTIONS", QUICK_JVM,
            "MAVEN_OPTS", options,
            "GRADLE_OPTS", options,
            "GRADLE_USER_HOME", work.resolve("gradle-home").toString());

    // The origin is a commit of the working tree, so that uncommitted changes are tested too.
    String clone =
        """
        git init -q origin
        git -C origin --work-tree "$CHECKOUT" add -A
        git -C origin -c user.name=test -c user.email=test@example.com commit -qm Snapshot
        git clone -q "file://$PWD/origin" grainline
        cd grainline
        """;
    String output = Run.shell(work, variables, clone + Page.sample("Install", "sh")).succeeded();
    assertThat(output).doesNotContain("WARNING");
  }

  /** JUnit would warn of each link that leaves its folder. */
  @AfterAll
  static void unlink() throws IOException {
    try (Stream<Path> entries = Files.walk(repository, 2)) {
      for (Path link : entries.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  @Test
  void installsSourcesAndJavadoc() throws IOException {
    assertHolds("annotations", "sources", "dev/grainline/Grain.java");
    assertHolds("annotations", "javadoc", "dev/grainline/Grain.html");
    assertHolds("processor", "sources", "GrainlineProcessor.java");
    assertHolds("processor", "javadoc", "GrainlineProcessor.html");
  }

  @Test
  void theProcessorsJarHoldsItsLibrariesRelocated() throws IOException {
    Path jar =
        repository.resolve("dev/grainline/grainline-processor/0.1.0/grainline-processor-0.1.0.jar");
    List<String> classes = entries(jar).stream().filter(name -> name.endsWith(".class")).toList();

    assertThat(classes).contains("dev/grainline/shaded/gson/Gson.class");
    assertThat(
            classes.stream()
                .filter(name -> !name.matches("dev/grainline/(processor|shaded)/.*"))
                .toList())
        .isEmpty();
    assertThat(entries(work.resolve("grainline/processor/target/grainline.jar")))
        .containsAtLeast("libduckdb_java.so_osx_universal", "libduckdb_java.so_linux_amd64");
  }

  @Test
  void theTutorialLeadsFromInitThroughTestAndWriteToRows(@TempDir Path folder) throws Exception {
    assertThat(Tutorial.page()).contains(Page.sample("Install", "sh"));
    // Installs SQLMesh if need be, under the lock that tests share.
    Run.shell(folder, variables, "\"$CHECKOUT/bin/python\" -c ''").succeeded();

    // 19.90 + 5.00 + 30.10, and 500 + 100
    assertThat(Tutorial.follow(folder, variables)).containsMatch("France +55.0 +3 +600.0");
    assertThat(Files.readString(folder.resolve("shop/target/catalog/index.html")))
        .contains("gold.mart_credit");
  }

  @Test
  @Tag("toolchains")
  void aNewProjectVerifiesOnJdk25(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.empty(folder, UserProject.jdk25(), variables);

    String output = project.run(INIT + "; mvn -B -V verify").succeeded();

    assertThat(output)
        .containsMatch("(?s)Java version: 25.*Tests run: 2, Failures: 0.*sqlmesh is up to date");
    assertThat(output).doesNotContainMatch("\\[WARNING]|restricted method");
  }

  @Test
  void maven(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, variables);
    project.put("pom.xml", Page.sample("Maven", "xml"));
    project.put("src/test/java/com/acme/shop/Fixture.java", FIXTURE);

    String debug = project.run("mvn -B -X test-compile grainline:write").succeeded();
    project.assertBuiltTheShop("target/classes");
    assertThat(project.files("target/generated-test-sources/test-annotations/sqlmesh"))
        .containsKey("models/gold/mart_fixture.sql");
    assertThat(debug).doesNotContain("snakeyaml-engine");
    if (OS.LINUX.isCurrentOs()) {
      assertThat(debug).containsMatch("duckdb_jdbc-[\\d.]+-linux_\\w+\\.jar");
      assertThat(debug).doesNotContainMatch("duckdb_jdbc-[\\d.]+\\.jar");
    }
    Map<String, String> written = project.files("sqlmesh");

    project.edit("Payment", "@Min(\"0\")", "@Min(\"1\")");
    // With this option off, Maven gives javac only the files that have changed.
    String partial = "mvn -B -Dmaven.compiler.useIncrementalCompilation=false -DskipTests verify";
    assertThat(project.run(partial).failed())
        .containsMatch(
            "(?s)Compiling 1 source file .*stale: audits/silver/payment_amount_min.sql"
                + ".*Run `mvn grainline:write` and commit");
    assertThat(project.files("sqlmesh")).isEqualTo(written);
  }

  @Test
  void aGoalThatRefusesNamesThePropertyThatGetsPastIt(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, variables);
    project.put("pom.xml", Page.sample("Maven", "xml"));
    project.run("cp -R \"$SHOP\"/sqlmesh/{audits,*models,macros,grainline.*} sqlmesh").succeeded();
    project.run("echo '-- mine' >> sqlmesh/models/silver/payment.sql").succeeded();
    project.edit("Payment", "@Scd2", "");

    String explainAndWrite = "mvn -B grainline:explain -Dgrainline.json=cost.json grainline:write";
    String refused = project.run(explainAndWrite + " -Dgrainline.force").failed();
    assertThat(refused).doesNotContain("--allow-history-loss");
    assertThat(refused)
        .contains("run `mvn grainline:write` with -Dgrainline.allowHistoryLoss=silver.payment");
    assertThat(Files.readString(folder.resolve("cost.json"))).contains("silver.payment");

    String allowed =
        "mvn -B grainline:write -Dgrainline.force -Dgrainline.allowHistoryLoss=silver.payment";
    assertThat(project.run(allowed).succeeded())
        .containsMatch(
            "(?s)history loss allowed: silver.payment.*replaced by force:"
                + " models/silver/payment.sql");
  }

  @Test
  void watchOutlivesAMistake(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.empty(folder, THIS_JDK, variables);
    String session =
        """
        mvn -B grainline:watch > log &
        maven=$!
        trap 'kill $maven; cat log' EXIT
        await() { until grep -q "$1" log; do kill -0 $maven; ((SECONDS < 300)); sleep 0.1; done; }
        save() { sed "$1" $sales > edited; mv edited $sales; }
        sales=src/main/java/com/acme/shop/Sales.java
        await 'is up to date'
        save 's/"amount"/"amont"/'
        await 'do not compile'
        save 's/"amont"/"amount"/; s/revenue/takings/'
        await 'is now up to date'
        """;

    assertThat(project.run(INIT + "\n" + session).succeeded())
        .containsMatch("\\[ERROR] .*Sales.java:\\d+: error: \\[unknown-component]");
    assertThat(project.files("sqlmesh").get("models/gold/mart_sales.sql")).contains("takings");
  }

  @Test
  void theReleasedPomWithoutThePlugin(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, variables);
    project.put("pom.xml", Files.readString(Path.of("src/test/resources/released/exec-pom.xml")));

    project.run("mvn -B -Pwrite compile").succeeded();

    project.assertBuiltTheShop("target/classes");
  }

  @Test
  @Tag("toolchains")
  void gradle(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.empty(folder, THIS_JDK, variables);
    project.run(INIT + " --gradle").succeeded();
    // Most of the time goes into loading Gradle and Kotlin. Maven's JVMs verify our classes.
    project.put(
        "gradle.properties",
        "org.gradle.jvmargs=-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote "
            + QUICK_JVM);
    Map<String, String> written = project.files("sqlmesh");
    try {
      project.edit("Purchase", "@Min(\"0\")", "@Min(\"1\")");
      assertThat(project.run("gradle check -x test").failed())
          .contains("stale: audits/silver/purchase_amount_min.sql");
      assertThat(project.files("sqlmesh")).isEqualTo(written);

      assertThat(project.run("gradle --warning-mode=fail test writeSqlmesh").succeeded())
          .contains("updated: audits/silver/purchase_amount_min.sql");
      assertThat(
              Files.readString(
                  folder.resolve("build/test-results/test/TEST-com.acme.shop.SalesTest.xml")))
          .contains("tests=\"2\" skipped=\"0\" failures=\"0\"");

      project.edit("Sales", "\"amount\"", "\"amont\"");
      assertThat(project.run("gradle compileJava").failed())
          .containsMatch("Sales.java:\\d+: error: \\[unknown-component]");
    } finally {
      // It stops only the daemons of this test's GRADLE_USER_HOME.
      project.run("gradle --stop");
    }
  }

  /** Shares what Maven has downloaded, and keeps any installed Grainline out of sight. */
  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    if (Files.isDirectory(from)) {
      try (Stream<Path> entries = Files.list(from)) {
        for (Path entry : entries.filter(path -> !path.endsWith(name)).toList()) {
          Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
        }
      }
    }
  }

  private static void assertHolds(String module, String classifier, String file)
      throws IOException {
    String path =
        "dev/grainline/grainline-%1$s/0.1.0/grainline-%1$s-0.1.0-%2$s.jar"
            .formatted(module, classifier);
    assertThat(
            entries(repository.resolve(path)).stream().filter(name -> name.endsWith(file)).toList())
        .isNotEmpty();
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
