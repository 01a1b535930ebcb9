package dev.grainline.processor.cli;

import dev.grainline.processor.project.Answer;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The arguments of every command that compiles records for a folder. */
final class ProjectOptions {
  @Mixin private SourceOptions sources = new SourceOptions();

  @Option(names = "--to", paramLabel = "DIR", required = true, description = "The output folder.")
  private Path folder = Path.of(".");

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
    Workload workload = sources.workload(command, folder);
    // An unset shell variable must not stand for the working directory.
    if (folder.toString().isEmpty()) {
      throw new ParameterException(command, "--to is empty. Name a folder.");
    }
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new ParameterException(command, "--to " + folder + " is not a folder.");
    }
    return workload;
  }

  /** Prints what javac reported. */
  static <T> T shown(CommandLine command, Answer<T> answer) throws Refusal {
    command.getErr().print(answer.diagnostics());
    command.getErr().flush();
    return answer.orRefuse();
  }
}
