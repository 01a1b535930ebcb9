package dev.grainline.processor.project;

import dev.grainline.Dialect;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command works on.
 *
 * @param roots source roots that together hold the whole project
 * @param dialect in place of that of {@code @Project}
 * @param folder the SQLMesh project, or where the catalog goes
 */
public record Workload(
    List<Path> roots, List<Path> classPath, @Nullable Dialect dialect, Path folder) {}
