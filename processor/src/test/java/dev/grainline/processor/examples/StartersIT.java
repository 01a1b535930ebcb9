package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The starter configurations, as SQLMesh reads them. */
class StartersIT {
  @Test
  void aPlanPrintsNoSeedAndMakesNoSecondDatabase(@TempDir Path elsewhere) throws Exception {
    try (LiveProject project = new LiveProject(Engine.DUCKDB)) {
      project.compile("@Seed(\"seeds/pay.csv\") record Pay(String id, int salary) {}");
      project.write("seeds/pay.csv", "id,salary\na,987654\n");

      String printed = Run.of(project.folder(), "bin/sqlmesh", "plan", "--auto-apply").succeeded();
      assertThat(printed).doesNotContain("987654");

      assertThat(
              Run.of(
                      elsewhere,
                      "bin/sqlmesh",
                      "-p",
                      project.folder().toString(),
                      "plan",
                      "--explain")
                  .failed())
          .contains("would make a second, empty one");
      assertThat(Files.exists(elsewhere.resolve("db.duckdb"))).isFalse();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#selected")
  void unitTestsRunOnTheProjectsEngine(Engine engine) throws Exception {
    assumeTrue(engine != Engine.DUCKDB);
    try (LiveProject project = new LiveProject(engine)) {
      project.compile(
          """
          @Source("raw.t") record Raw(String id, String n) {}
          @Entity(from = Raw.class) record Item(@Grain String id, Integer n) {}
          """);
      project.write(
          "tests/test_item.yaml",
          """
          converts:
            model: silver.item
            inputs: {raw.t: [{id: a, n: "007"}]}
            outputs: {query: [{id: a, n: 7}]}
          """);

      assertThat(project.unitTests())
          .isEqualTo("1 passed on " + engine.pick("", "postgres", "trino"));
    }
  }

  @Test
  void aTrinoPasswordGoesOverHttps() throws Exception {
    assumeTrue(Engine.selected().contains(Engine.TRINO));
    try (LiveProject project = new LiveProject(Engine.TRINO)) {
      project.compile("@Source(\"raw.t\") record Raw(String id) {}");

      assertThat(project.connectionWith(Map.of()))
          .containsAtLeast("http_scheme", "http", "method", "no-auth");
      assertThat(project.connectionWith(Map.of("TRINO_PASSWORD", "open sesame")))
          .containsAtLeast("http_scheme", "https", "method", "basic");
    }
  }
}
