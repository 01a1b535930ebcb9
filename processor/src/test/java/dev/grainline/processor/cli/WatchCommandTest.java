package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.put;

import dev.grainline.processor.format.Fingerprint;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One session of edits, each of which must get its answer. */
class WatchCommandTest {
  private static final String HEAD = "package p; import dev.grainline.*; ";
  private static final String RAW =
      HEAD + "@Source(\"raw.t\") record Raw(String id, String note) {}";
  private static final String MODEL =
      HEAD + "@Entity(from = Raw.class) @Scd2 record A(@Grain String id, %s String note) {}";

  @TempDir Path root;
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

  @Test
  void answersEachSaveAndOutlivesBadOnes() throws Exception {
    Path sources = root.resolve("src");
    Path folder = root.resolve("out");
    Path model = folder.resolve("models/silver/a.sql");
    put(sources, "p/Raw.java", RAW);
    put(
        sources,
        "p/package-info.java",
        "@dev.grainline.Project(start = \"2024-01-01\") package p;");
    Path edited =
        put(folder, "dependencies.yml", Fingerprint.stamp("dependencies.yml", "") + "# mine\n");
    PrintWriter printed =
        new PrintWriter(
            new StringWriter() {
              @Override
              public void flush() {
                if (toString().contains("Waiting for the next save")) {
                  answers.add(toString());
                  getBuffer().setLength(0);
                }
              }
            },
            true);
    FutureTask<Integer> exit =
        new FutureTask<>(
            () ->
                Main.run(printed, printed, "watch", sources.toString(), "--to", folder.toString()));
    Thread watching = new Thread(exit);
    watching.start();
    try {
      await("hand-edited: dependencies.yml");
      Files.delete(edited);
      await("added: config.yaml");
      save("src/p/A.java", MODEL.formatted(""));
      await("added: models/silver/a.sql");
      save("src/p/A.java", MODEL.formatted("@From(\"nope\")"));
      await("A.java:1: error: [unknown-component]");
      Files.write(sources.resolve("p/A.java"), new byte[] {(byte) 0xFF});
      await("Not UTF-8 text; save it as UTF-8. Put that right and save again.");
      save("src/p/A.java", HEAD + "class A { boolean deep = " + "!".repeat(100_000) + "true; }");
      await("error: ");
      save("src/p/A.java", MODEL.formatted("").replace("@Scd2", ""));
      await("these edits would lose history");

      String written = Files.readString(model);
      Files.writeString(model, written + "-- mine\n");
      save("src/p/A.java", MODEL.formatted("@NotNull"));
      await("may hold your work");
      Files.writeString(model, written);
      await("is now up to date.");

      Path more =
          put(root, "more/S.java", HEAD + "@Seed(\"seeds/s.csv\") record S(@Grain String code) {}")
              .getParent();
      Files.move(more, sources.resolve("more"));
      await("does not exist, and the project cannot be built");
      save("out/seeds/s.csv", "cod\n");
      await("has no column \"code\"");
      save("out/seeds/s.csv", "code\n");
      await("is up to date.");
      Files.move(sources.resolve("more"), more);
      await("removed: models/");
      Files.move(sources, root.resolve("away"));
      await("No such file or folder");
      Files.move(root.resolve("away"), sources);
      await("is up to date.");

      for (int i = 1; i <= 20; i++) {
        put(sources, "p/A.java", MODEL.formatted("@Length(max = " + i + ")"));
      }
      save("src/p/Last.java", HEAD + "@Entity(from = Raw.class) record Last(@Grain String id) {}");
      await("added: models/silver/last.sql");
    } finally {
      watching.interrupt();
    }

    assertThat(exit.get()).isEqualTo(0);
    assertThat(Main.run(printed, printed, "check", sources.toString(), "--to", folder.toString()))
        .isEqualTo(0);
  }

  /** As editors do it, by renaming a new file. */
  private void save(String path, String text) throws IOException {
    Files.move(put(root, path + "~", text), root.resolve(path), StandardCopyOption.ATOMIC_MOVE);
  }

  /** A save in several steps may get an answer to each. */
  private void await(String text) throws InterruptedException {
    StringBuilder seen = new StringBuilder();
    while (seen.indexOf(text) < 0) {
      String answer = answers.poll(1, TimeUnit.MINUTES);
      assertWithMessage("No answer with %s after %s", text, seen).that(answer).isNotNull();
      assertThat(answer).doesNotContain("\tat ");
      seen.append(answer);
    }
  }
}
