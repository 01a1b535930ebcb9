package dev.grainline.processor.sync;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.generated;
import static dev.grainline.processor.sync.Folders.put;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.processor.format.Manifest;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterruptedWriteTest {
  private static final Map<String, String> FIRST =
      generated("shop", Map.of("models/a.sql", "1\n", "audits/x/b.sql", "1\n"));
  private static final Map<String, String> SECOND =
      generated("shop", Map.of("models/a.sql", "2\n", "macros/c.py", "2\n"));
  private static final Map<String, String> THIRD =
      generated("shop", Map.of("models/a.sql", "3\n", "external_models/d.yaml", "3\n"));

  @TempDir Path temp;

  @Test
  void afterAnyStepTheNextWriteCompletesWhateverTheRecordsNowSay() throws Exception {
    for (Map<String, String> next : List.of(FIRST, SECOND, THIRD)) {
      boolean finished = false;
      for (int done = 0; !finished; done++) {
        Path root = Files.createTempDirectory(temp, "project");
        ProjectFolder folder = new ProjectFolder(root);
        folder.write(FIRST, false);
        put(root, "models/mine.sql", "mine");

        put(root, Layout.LOCK, "");
        List<Update.Step> steps = new Update(root).steps(folder.decide(SECOND, false));
        for (Update.Step step : steps.subList(0, done)) {
          step.run();
        }
        finished = done == steps.size();
        Map<String, String> left = contents(root);
        // A file stays listed for as long as it is there.
        assertThat(
                left.containsKey("audits/x/b.sql")
                    && !left.containsKey(Folders.partOf("audits/x/b.sql")))
            .isFalse();
        assertThat(left).containsKey(Manifest.PATH);
        folder.write(next, false);
        Map<String, String> expected = new TreeMap<>(next);
        expected.put("models/mine.sql", "mine");
        assertThat(contents(root)).isEqualTo(expected);
        assertThat(Files.exists(root.resolve(Layout.STAGING))).isFalse();
      }
    }
  }

  @Test
  void aFileThatTheUserMakesMeanwhileIsKept() throws Exception {
    List<Update.Step> steps = new Update(temp).steps(new ProjectFolder(temp).decide(FIRST, false));
    Path mine = put(temp, "models/a.sql", "mine");
    assertThrows(
        FileAlreadyExistsException.class,
        () -> {
          for (Update.Step step : steps) {
            step.run();
          }
        });
    assertThat(Files.readString(mine)).isEqualTo("mine");
  }

  @Test
  void writersInSeveralProcessesTakeTurns() throws Exception {
    List<Process> writers = new ArrayList<>();
    try {
      for (int i = 0; i < 3; i++) {
        writers.add(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Writer.class.getName(),
                    temp.toString())
                .redirectErrorStream(true)
                .start());
      }
      for (Process writer : writers) {
        assertThat(writer.inputReader().lines().toList()).isEmpty();
        assertThat(writer.waitFor()).isEqualTo(0);
      }
    } finally {
      writers.forEach(Process::destroyForcibly);
    }
    assertThat(contents(temp)).isEqualTo(THIRD);
  }

  static final class Writer {
    private Writer() {}

    public static void main(String[] args) throws Exception {
      ProjectFolder folder = new ProjectFolder(Path.of(args[0]));
      for (int i = 0; i < 50; i++) {
        for (Map<String, String> files : List.of(FIRST, SECOND, THIRD)) {
          folder.write(files, false);
        }
      }
    }
  }
}
