package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.TargetTool;
import dev.grainline.processor.compile.Jars;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dbt project that builds on another project's jar. */
class DbtUpstreamIT {
  private static final String UPSTREAM =
      """
      //// crm/Raw
      @Source("raw.people") public record Raw(int id, String tier) {}
      //// crm/Member
      @Entity(from = Raw.class) @Scd2 public record Member(@Grain int id, String tier) {}
      //// crm/package-info
      @Project(name = "crm", start = "2024-01-01", schemaPrefix = "crm_", targets = TargetTool.DBT)
      """;
  private static final String DOWNSTREAM =
      "@Mart(from = crm.Member.class) @Current record Tiers(@Grain String tier, @Count long n) {}";
  private static final String PROJECT = "@Project(name = \"shop\", targets = TargetTool.DBT%s)";

  @TempDir Path root;
  private Jars.Build upstream;
  private String classPath;

  @BeforeEach
  void buildUpstream() throws IOException {
    upstream = new Jars(root).build(UPSTREAM);
    classPath = "--classpath=" + upstream.jar();
  }

  private Map<String, String> write(String settings) throws IOException {
    Checkout checkout = new Checkout(root).with(PROJECT.formatted(settings), DOWNSTREAM);
    checkout.run("write", classPath).succeeded();
    return Folders.contents(checkout.folder());
  }

  @Test
  void itsTablesAreSources() throws IOException {
    try (LiveProject project = new LiveProject(Engine.DUCKDB, TargetTool.DBT)) {
      project.install(Folders.contents(upstream.root().resolve("generated/dbt")));
      project.load("raw.people", "id INT | tier\n1 | tin\n2 | tin");
      project.run("2024-01-02").succeeded();
      project.load("raw.people", "id INT | tier\n1 | tin\n2 | gold");
      project.run("2024-01-03").succeeded();

      project.install(write(""));
      assertThat(project.run("2024-01-03").succeeded().backfills())
          .containsExactly("gold.mart_tiers");
      project.assertRows("SELECT * FROM gold.mart_tiers", "tin | 1\ngold | 1");
    }
  }

  /** dbt Core cannot run this form, so only its text is checked. */
  @Test
  void anOptionNamesTheProjectInstead() throws IOException {
    Map<String, String> files = write(", crossProjectRefs = true");
    assertThat(files.get("dependencies.yml")).endsWith("projects:\n  - name: \"crm\"\n");
    assertThat(files.get("models/gold/gold__mart_tiers.sql"))
        .contains("ref('crm', 'crm_silver__member')");
    assertThat(write("")).doesNotContainKey("dependencies.yml");
  }
}
