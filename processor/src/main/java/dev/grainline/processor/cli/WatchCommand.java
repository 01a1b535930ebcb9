package dev.grainline.processor.cli;

import dev.grainline.processor.project.Watch;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "watch", description = "Write DIR now and after each save, until Ctrl-C.")
final class WatchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ProjectOptions project = new ProjectOptions();

  @Override
  public Integer call() throws IOException {
    CommandLine command = spec.commandLine();
    Watch.run(
        project.workload(command),
        answer -> {
          try {
            WriteCommand.print(command, project.folder(), ProjectOptions.shown(command, answer));
          } catch (Refusal refusal) {
            command.getErr().println("error: " + refusal.getMessage());
          }
          command.getOut().println("Waiting for the next save. Ctrl-C stops.");
        });
    return Main.FINE;
  }
}
