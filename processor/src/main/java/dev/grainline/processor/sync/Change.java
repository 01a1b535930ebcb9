package dev.grainline.processor.sync;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.grainline.processor.format.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file that is not as the records want it.
 *
 * @param found its text in the folder; null if it is absent or not a regular file
 * @param wanted its generated text; null if it is to go
 */
public record Change(String path, State state, @Nullable String found, @Nullable String wanted) {
  private static final int CONTEXT_LINES = 3;

  /** What is at the path now. */
  public enum State {
    MISSING("missing", false),
    STALE("stale", false),
    OBSOLETE("obsolete", false),
    /** A conflict between two generated texts. */
    MERGED("merge conflict", false),
    CONFLICTED("merge conflict", true),
    HAND_EDITED("hand-edited", true),
    FOREIGN("foreign", true);

    private final String label;
    private final boolean needsForce;

    State(String label, boolean needsForce) {
      this.label = label;
      this.needsForce = needsForce;
    }

    /** Whether the file may hold someone's work. */
    public boolean needsForce() {
      return needsForce;
    }
  }

  public boolean isManifest() {
    return Manifest.holds(path);
  }

  /** Such as {@code stale: models/silver/payment.sql}. */
  public String headline() {
    return state.label + ": " + path;
  }

  /** The lines of a unified diff from the folder to the records. */
  public List<String> diff() {
    List<String> before = lines(found);
    List<String> after = lines(wanted);
    if (before.equals(after)) {
      return List.of("(the files differ only in their line ends)");
    }
    return UnifiedDiffUtils.generateUnifiedDiff(
        found == null ? "/dev/null" : "a/" + path,
        wanted == null ? "/dev/null" : "b/" + path,
        before,
        DiffUtils.diff(before, after),
        CONTEXT_LINES);
  }

  private static List<String> lines(@Nullable String text) {
    return text == null ? List.of() : text.lines().toList();
  }
}
