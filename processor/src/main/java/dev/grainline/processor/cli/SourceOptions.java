package dev.grainline.processor.cli;

import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import dev.grainline.processor.project.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The arguments of every command that compiles records. */
final class SourceOptions {
  @Parameters(
      paramLabel = "SRC",
      arity = "1..*",
      description = "Source roots; together they hold the whole project.")
  private List<Path> roots = List.of();

  @Option(
      names = "--classpath",
      paramLabel = "CP",
      description = "Jars and class folders that the sources need.")
  private String classPath = "";

  @Option(
      names = "--dialect",
      paramLabel = "D",
      description = "In place of the dialect of @Project: ${COMPLETION-CANDIDATES}.")
  private @Nullable Dialect dialect;

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "sqlmesh or dbt. By default, the first that @Project names, or else sqlmesh.")
  private @Nullable TargetTool target;

  /** For a command that has no folder. */
  Workload workload(CommandLine command) {
    return workload(command, Path.of("."));
  }

  /** Checks the arguments. */
  Workload workload(CommandLine command, Path folder) {
    for (Path root : roots) {
      if (!Files.isDirectory(root)) {
        throw new ParameterException(
            command,
            "%s %s. SRC is a source root, such as src/main/java."
                .formatted(root, Files.exists(root) ? "is not a folder" : "does not exist"));
      }
    }
    Failures.requireCompiler(command);
    return new Workload(roots, ClassPath.entries(classPath), dialect, folder, target);
  }
}
