package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Outcomes;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "write", description = "Bring the checked-in project in DIR up to date.")
final class WriteCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ProjectOptions project = new ProjectOptions();

  @Option(
      names = "--force",
      description =
          "Replace hand-edited and foreign files, and a manifest that is corrupt or another"
              + " project's.")
  private boolean force;

  @Option(
      names = "--allow-history-loss",
      paramLabel = "MODEL",
      description = "Accept an edit that costs this model (schema.table) its history. Repeatable.")
  private List<String> allowed = new ArrayList<>();

  @Override
  public Integer call() throws IOException, Refusal {
    print(
        spec.commandLine(),
        project.folder(),
        project.run(spec.commandLine(), workload -> Commands.write(workload, force, allowed)));
    return Main.FINE;
  }

  static void print(CommandLine command, Path folder, Commands.Writing writing) {
    Outcomes.written(writing, folder).forEach(command.getOut()::println);
    writing.cautions().forEach(caution -> command.getErr().println("warning: " + caution));
  }
}
