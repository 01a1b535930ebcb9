package dev.grainline.processor.project;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.sync.Folders;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
  @TempDir Path root;

  private Workload workload(String components) throws IOException {
    Folders.put(
        root,
        "src/p/A.java",
        "package p; import dev.grainline.*; @Source(\"raw.a\") record Raw(int id, String name) {}"
            + " @Entity(from = Raw.class) @IncrementalByKey record A("
            + components
            + ") {}");
    return new Workload(List.of(root.resolve("src")), List.of(), null, root.resolve("sqlmesh"));
  }

  @Test
  void resultsAndRefusalsComeBackAsValues() throws IOException, Refusal {
    Workload whole = workload("@Grain int id, String name");
    assertThat(Commands.write(whole, false, List.of()).orRefuse().changes()).isNotEmpty();
    assertThat(Commands.check(whole).orRefuse()).isEmpty();

    Workload narrower = workload("@Grain int id");
    assertThat(Commands.explain(narrower).orRefuse().breaks()).isTrue();
    assertThat(Commands.write(narrower, false, List.of()).refusal()).contains("name is dropped");
    assertThat(Commands.write(narrower, false, List.of("silver.a")).orRefuse().historyLost())
        .containsExactly("silver.a");
  }

  @Test
  void soDoTheCompilersErrors() throws IOException {
    Answer<Path> answer = Commands.docs(workload("@Grain int idd"));

    assertThat(answer.result()).isEmpty();
    assertThat(answer.diagnostics()).contains("[no-mapping]");
  }
}
