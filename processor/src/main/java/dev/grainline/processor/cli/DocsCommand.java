package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Outcomes;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "docs", description = "Write the HTML catalog to DIR/index.html.")
final class DocsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ProjectOptions project = new ProjectOptions();

  @Override
  public Integer call() throws IOException, Refusal {
    Path page = project.run(spec.commandLine(), Commands::docs);
    spec.commandLine().getOut().println(Outcomes.catalog(page));
    return Main.FINE;
  }
}
