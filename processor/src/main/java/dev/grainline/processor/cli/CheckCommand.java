package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Outcomes;
import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Change nothing; fail if DIR is stale or hand-edited.")
final class CheckCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ProjectOptions project = new ProjectOptions();

  @Override
  public Integer call() throws IOException, Refusal {
    List<Change> changes = project.run(spec.commandLine(), Commands::check);
    Outcomes.checked(changes, project.folder()).forEach(spec.commandLine().getOut()::println);
    if (!changes.isEmpty()) {
      throw new Refusal(Outcomes.mismatch(changes, project.folder()));
    }
    return Main.FINE;
  }
}
