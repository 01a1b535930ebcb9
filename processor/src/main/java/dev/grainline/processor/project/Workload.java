package dev.grainline.processor.project;

import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command works on.
 *
 * @param roots source roots that together hold the whole project
 * @param dialect in place of that of {@code @Project}
 * @param folder the target's project, or where the catalog goes
 * @param target in place of the first that {@code @Project} names
 */
public record Workload(
    List<Path> roots,
    List<Path> classPath,
    @Nullable Dialect dialect,
    Path folder,
    @Nullable TargetTool target) {
  public Workload(List<Path> roots, List<Path> classPath, @Nullable Dialect dialect, Path folder) {
    this(roots, classPath, dialect, folder, null);
  }
}
