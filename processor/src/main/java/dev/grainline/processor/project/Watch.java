package dev.grainline.processor.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps the folder up to date while the sources are edited. */
public final class Watch {
  private static final long POLL_MILLIS = 100;

  private Watch() {}

  /** Writes once, and again after each save. Returns when its thread is interrupted. */
  public static void run(Workload workload, Consumer<Answer<Commands.Writing>> each)
      throws IOException {
    Map<Path, String> written = null;
    try {
      while (true) {
        Map<Path, String> now = stamps(workload);
        if (!now.equals(written)) {
          written = now;
          each.accept(write(workload));
        }
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Answer<Commands.Writing> write(Workload workload) {
    try {
      return Commands.write(workload, false, List.of());
    } catch (IOException | UncheckedIOException e) {
      return new Answer<>("", Optional.empty(), String.valueOf(e.getMessage()));
    }
  }

  private static Map<Path, String> stamps(Workload workload) {
    Map<Path, String> stamps = new HashMap<>();
    for (Path root : workload.roots()) {
      try (Stream<Path> files = Files.walk(root)) {
        files
            .filter(file -> file.toString().endsWith(".java"))
            .forEach(
                file ->
                    stamps.put(file, file.toFile().lastModified() + " " + file.toFile().length()));
      } catch (IOException | UncheckedIOException e) {
        stamps.put(root, e.toString());
      }
    }
    return stamps;
  }
}
