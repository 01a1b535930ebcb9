package dev.grainline.processor.project;

import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.plan.UserConfig;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps the folder up to date while the sources are edited. */
public final class Watch {
  private static final Duration POLL = Duration.ofMillis(100);

  /** A burst of saves is over when nothing has changed for this long. */
  private static final Duration QUIET = Duration.ofMillis(30);

  /**
   * The files that a write depends on.
   *
   * @param generated empty unless the folder was the reason for a refusal
   */
  private record Inputs(
      FileStamps sources,
      FileStamps classPath,
      FileStamps config,
      FileStamps seeds,
      FileStamps generated) {}

  private final Workload workload;
  private ProjectCompiler compiler;
  private volatile List<Path> seeds = List.of();
  private volatile FileStamps seedsChecked = new FileStamps(Map.of());
  private volatile boolean compiled;
  private boolean refused;

  Watch(Workload workload) {
    this.workload = workload;
    this.compiler = new ProjectCompiler(workload, true);
  }

  /**
   * Writes once, and again after each save. Returns when its thread is interrupted; a write that
   * has begun is finished first.
   */
  public static void run(Workload workload, Consumer<Answer<Commands.Writing>> each)
      throws IOException {
    Watch watch = new Watch(workload);
    try {
      Inputs before = watch.inputs();
      while (true) {
        // An interrupt would close the files under a write on this thread.
        Answer<Commands.Writing> answer =
            CompletableFuture.supplyAsync(
                    watch::write, task -> new Thread(task, "grainline-watch").start())
                .join();
        Inputs after = watch.inputs();
        each.accept(answer);
        // What was saved during the write must still count as new, but not what the write made.
        Inputs seen =
            new Inputs(
                before.sources(),
                before.classPath(),
                (before.config().byFile().isEmpty() ? after : before).config(),
                watch.compiled ? watch.seedsChecked : before.seeds(),
                after.generated());
        before = watch.awaitChange(seen);
        if (!before.classPath().equals(seen.classPath())) {
          watch.compiler = new ProjectCompiler(workload, true);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  Answer<Commands.Writing> write() {
    compiled = false;
    try {
      Answer<Commands.Writing> answer =
          Commands.write(compiler, this::checkSeeds, workload.folder(), false, List.of());
      refused = compiled && answer.result().isEmpty();
      return answer;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      refused = compiled;
      return new Answer<>(
          "",
          Optional.empty(),
          FileFailures.describe(e, "save again")
              .orElse(
                  "The sources could not be compiled: "
                      + e
                      + ". Undo the last edit, or run `grainline write` for the details."));
    }
  }

  private List<Finding> checkSeeds(Warehouse warehouse) {
    compiled = true;
    try {
      seeds =
          warehouse.models().stream()
              .map(Model::body)
              .filter(Body.SeedFile.class::isInstance)
              .map(seed -> workload.folder().resolve(((Body.SeedFile) seed).path()))
              .toList();
      seedsChecked = FileStamps.of(seeds, any -> true);
    } catch (IOException | InvalidPathException e) {
      // The check reports it.
      seeds = List.of();
      seedsChecked = new FileStamps(Map.of());
    }
    return SeedCheck.of(warehouse, workload.folder());
  }

  private Inputs awaitChange(Inputs seen) throws IOException, InterruptedException {
    Inputs last = seen;
    Duration pause = QUIET;
    while (true) {
      Thread.sleep(pause.toMillis());
      Inputs now = inputs();
      boolean changed = !now.equals(seen);
      if (changed && now.equals(last)) {
        return now;
      }
      pause = changed ? QUIET : POLL;
      last = now;
    }
  }

  private Inputs inputs() throws IOException {
    return new Inputs(
        FileStamps.of(workload.roots(), file -> file.endsWith(".java")),
        FileStamps.of(
            workload.classPath(),
            file -> Stream.of(".class", ".jar", ".zip", ".json").anyMatch(file::endsWith)),
        inFolder(UserConfig.FILES.stream()),
        FileStamps.of(seeds, any -> true),
        inFolder(
            refused
                ? Stream.concat(
                    Manifest.GENERATED_ENTRIES.stream(), Stream.of(Manifest.PATH, Manifest.FOLDER))
                : Stream.of()));
  }

  private FileStamps inFolder(Stream<String> entries) throws IOException {
    return FileStamps.of(
        entries.map(workload.folder()::resolve).toList(), file -> !file.endsWith(".pyc"));
  }
}
