package dev.grainline.processor.sync;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.processor.format.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process gets SIGKILL while it writes. */
class KilledWriteTest {
  private static final int FILES = 60;
  private static final Map<String, String> MINE =
      Map.of("models/s0/mine.sql", "mine", "config.yaml", "project: mine\n", "seeds/a.csv", "a\n");

  @TempDir Path root;

  /** From one version to the next, files change, come and go. */
  private static Map<String, String> version(int number) {
    Map<String, String> bodies = new TreeMap<>();
    IntStream.range(0, FILES)
        .forEach(
            at ->
                bodies.put(
                    "models/s" + (at % 2 == 0 ? 0 : number) + "/m" + at + ".sql",
                    ("-- " + number + "\n").repeat(500)));
    return Folders.generated("shop", bodies);
  }

  @BeforeEach
  void checkIn() throws Exception {
    for (Map.Entry<String, String> file : MINE.entrySet()) {
      Folders.put(root, file.getKey(), file.getValue());
    }
    new ProjectFolder(root).write(version(1), false);
  }

  /** The writer dies soon after this path appears: while it stages, renames, or has just begun. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        Layout.LOCK,
        Layout.STAGING,
        Layout.STAGING + "/30.tmp",
        Layout.STAGING + "/60.tmp",
        "grainline.d/models/s2/m31.sql.json",
        "models/s2/m1.sql",
        "models/s2/m31.sql"
      })
  @Timeout(300)
  void everyFileIsWholeAndTheNextWriteCompletes(String trigger) throws Exception {
    Process writer = start("repeat");
    try {
      while (writer.isAlive()
          && !Files.exists(root.resolve(trigger))
          && !Thread.currentThread().isInterrupted()) {
        Thread.onSpinWait();
      }
    } finally {
      kill(writer);
    }

    Map<String, String> left = new TreeMap<>(Folders.contents(root));
    assertThat(left).containsAtLeastEntriesIn(MINE);
    left.keySet().removeIf(path -> path.startsWith(".grainline-") || MINE.containsKey(path));
    Set<Map.Entry<String, String>> whole = new HashSet<>(version(1).entrySet());
    whole.addAll(version(2).entrySet());
    assertThat(whole).containsAtLeastElementsIn(left.entrySet());
    assertThat(left).containsKey(Manifest.PATH);
    new ProjectFolder(root).write(version(3), false);
    assertHolds(3);
  }

  @Test
  @Timeout(300)
  void aWriterThatWaitsGoesOnWhenTheHolderOfTheLockIsKilled() throws Exception {
    Process holder = start("hold");
    FutureTask<List<Change>> waiting =
        new FutureTask<>(() -> new ProjectFolder(root).write(version(3), false));
    try {
      assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("locked");
      new Thread(waiting).start();
      assertThrows(TimeoutException.class, () -> waiting.get(200, TimeUnit.MILLISECONDS));
    } finally {
      kill(holder);
    }

    assertThat(waiting.get()).isNotEmpty();
    assertHolds(3);
  }

  private void assertHolds(int number) throws IOException {
    Map<String, String> expected = new TreeMap<>(version(number));
    expected.putAll(MINE);
    assertThat(Folders.contents(root)).isEqualTo(expected);
  }

  private Process start(String mode) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Victim.class.getName(),
            root.toString(),
            mode)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private static void kill(Process process) throws InterruptedException {
    assertWithMessage("128 + SIGKILL").that(process.destroyForcibly().waitFor()).isEqualTo(137);
  }

  static final class Victim {
    private Victim() {}

    /** Writes until it is killed, or the test has gone. */
    public static void main(String[] args) throws Exception {
      ProjectFolder folder = new ProjectFolder(Path.of(args[0]));
      ProcessHandle test = ProcessHandle.current().parent().orElseThrow();
      List<Map<String, String>> versions = List.of(version(2), version(1));
      for (int round = 0; test.isAlive(); round++) {
        folder.write(
            versions.get(round % 2),
            false,
            () -> {
              if (args[1].equals("hold")) {
                System.out.println("locked");
                test.onExit().join();
              }
            });
      }
    }
  }
}
