package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.builds.UserProject.THIS_JDK;

import dev.grainline.processor.examples.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maven and Gradle, on a Grainline that was cloned and installed into a repository of its own. */
@Tag("toolchains")
class BuildToolsIT {
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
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
    String options = QUICK_JVM + " -Dmaven.repo.local=" + repository;
    variables =
        Map.of(
            "GRAINLINE", Run.ROOT.toString(),
            "JAVA_HOME", THIS_JDK.toString(),
            "MAVEN_OPTS", options,
            "GRADLE_OPTS", options,
            "GRADLE_USER_HOME", work.resolve("gradle-home").toString());

    // The origin is a commit of the working tree, so that uncommitted changes are tested too.
    String clone =
        """
        git init -q origin
        git -C origin --work-tree "$GRAINLINE" add -A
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
  void maven(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, variables);
    project.put("pom.xml", Page.sample("Maven", "xml"));
    project.put("src/test/java/com/acme/shop/Fixture.java", FIXTURE);

    project.run("mvn -B -Pwrite test-compile").succeeded();
    project.assertHoldsTheShopsSql("sqlmesh");
    assertThat(project.files("target/generated-test-sources/test-annotations/sqlmesh"))
        .containsKey("models/gold/mart_fixture.sql");
    Map<String, String> written = project.files("sqlmesh");

    project.edit("Payment", "@Min(\"0\")", "@Min(\"1\")");
    // With this option off, Maven gives javac only the files that have changed.
    String partial = "mvn -B -Dmaven.compiler.useIncrementalCompilation=false verify";
    assertThat(project.run(partial).failed())
        .containsMatch("(?s)Compiling 1 source file .*stale: audits/silver/payment_amount_min.sql");
    assertThat(project.files("sqlmesh")).isEqualTo(written);

    project.assertPlans("target/classes");
  }

  @Test
  void gradle(@TempDir Path folder) throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, variables);
    project.put("build.gradle.kts", Page.sample("Gradle", "kotlin"));
    project.put("gradle.properties", "org.gradle.jvmargs=" + QUICK_JVM);
    project.put("src/test/java/com/acme/shop/Fixture.java", FIXTURE);
    try {
      project.run("gradle --warning-mode=fail testClasses writeSqlmesh").succeeded();
      project.assertHoldsTheShopsSql("sqlmesh");
      Map<String, String> written = project.files("sqlmesh");

      project.edit("Payment", "@From(\"id\")", "@From(\"idd\")");
      assertThat(project.run("gradle compileJava").failed())
          .containsMatch("Payment.java:\\d+: error: \\[unknown-component]");

      project.edit("Payment", "@From(\"idd\")", "@From(\"id\")");
      project.edit("Payment", "@Min(\"0\")", "@Min(\"1\")");
      assertThat(project.run("gradle check -x test").failed())
          .contains("stale: audits/silver/payment_amount_min.sql");
      assertThat(project.files("sqlmesh")).isEqualTo(written);
    } finally {
      // It stops only the daemons of this test's GRADLE_USER_HOME.
      project.run("gradle --stop");
    }
    project.assertPlans("build/classes/java/main");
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
    try (ZipFile jar = new ZipFile(repository.resolve(path).toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(file)).toList())
          .isNotEmpty();
    }
  }
}
