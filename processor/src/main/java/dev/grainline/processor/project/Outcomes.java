package dev.grainline.processor.project;

import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What every front end says of the results of {@link Commands}, and of what stops them. */
public final class Outcomes {
  private Outcomes() {}

  public static List<String> written(Commands.Writing writing, Path folder) {
    List<String> lines = new ArrayList<>();
    writing.historyLost().forEach(model -> lines.add("history loss allowed: " + model));
    writing.changes().forEach(change -> lines.add(verb(change) + ": " + change.path()));
    lines.add(folder + (writing.changes().isEmpty() ? " is up to date." : " is now up to date."));
    return lines;
  }

  /** The differences that {@code check} found, or that there are none. */
  public static List<String> checked(List<Change> changes, Path folder) {
    if (changes.isEmpty()) {
      return List.of(folder + " is up to date.");
    }
    List<String> lines = new ArrayList<>();
    for (Change change : changes) {
      lines.add(change.headline());
      // Beside the other diffs, the manifest's only says the same at length.
      if (!change.isManifest() || changes.stream().allMatch(Change::isManifest)) {
        lines.addAll(change.diff());
      }
    }
    return lines;
  }

  /** Why {@code check} fails, when it found differences. */
  public static String mismatch(List<Change> changes, Path folder) {
    return folder
        + " does not match the records. "
        + (changes.stream().anyMatch(change -> change.state().needsForce())
            ? "Some files may hold your work: move what you want to keep into the records or into a"
                + " file of another name, then run `grainline write --force`."
            : "Run `grainline write` and commit the result.");
  }

  public static String catalog(Path page) {
    return "Wrote " + page + ". Open it in a browser.";
  }

  /** Empty for what is unforeseen, and so our bug. */
  public static Optional<String> failure(Exception failure) {
    return failure instanceof Refusal
        ? Optional.ofNullable(failure.getMessage())
        : FileFailures.describe(failure, "run the command again");
  }

  /** Empty on a Java that has a compiler. */
  public static Optional<String> missingCompiler() {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent()
        ? Optional.empty()
        : Optional.of(
            String.format(
                "The Java at %s has no compiler. Run Grainline on a JDK, 17 or later; bin/grainline"
                    + " and Maven take it from JAVA_HOME.",
                System.getProperty("java.home")));
  }

  private static String verb(Change change) {
    return switch (change.state()) {
      case MISSING -> "added";
      case STALE -> "updated";
      case OBSOLETE -> "removed";
      case MERGED -> "resolved merge conflict";
      case CONFLICTED, HAND_EDITED, FOREIGN ->
          change.wanted() == null ? "removed by force" : "replaced by force";
    };
  }
}
