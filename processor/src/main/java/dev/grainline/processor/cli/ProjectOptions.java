package dev.grainline.processor.cli;

import dev.grainline.Dialect;
import dev.grainline.processor.project.Answer;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The arguments of every command that compiles records. */
final class ProjectOptions {
  @Parameters(
      paramLabel = "SRC",
      arity = "1..*",
      description = "Source roots; together they hold the whole project.")
  private List<Path> roots = List.of();

  @Option(names = "--to", paramLabel = "DIR", required = true, description = "The output folder.")
  private Path folder = Path.of(".");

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

  Path folder() {
    return folder;
  }

  /** One of {@link Commands}. */
  interface Task<T> {
    Answer<T> on(Workload workload) throws IOException;
  }

  /** Checks the arguments, runs the task, and prints what javac reported. */
  <T> T run(CommandLine command, Task<T> task) throws IOException, Refusal {
    return shown(command, task.on(workload(command)));
  }

  /** Checks the arguments. */
  Workload workload(CommandLine command) {
    for (Path root : roots) {
      if (!Files.isDirectory(root)) {
        throw new ParameterException(
            command,
            "%s %s. SRC is a source root, such as src/main/java."
                .formatted(root, Files.exists(root) ? "is not a folder" : "does not exist"));
      }
    }
    // An unset shell variable must not stand for the working directory.
    if (folder.toString().isEmpty()) {
      throw new ParameterException(command, "--to is empty. Name a folder.");
    }
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new ParameterException(command, "--to " + folder + " is not a folder.");
    }
    Failures.requireCompiler(command);
    return new Workload(roots, ClassPath.entries(classPath), dialect, folder);
  }

  /** Prints what javac reported. */
  static <T> T shown(CommandLine command, Answer<T> answer) throws Refusal {
    command.getErr().print(answer.diagnostics());
    command.getErr().flush();
    return answer.orRefuse();
  }
}
