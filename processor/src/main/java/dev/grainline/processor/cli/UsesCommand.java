package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.uses.ColumnUses;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "uses", description = "Show what breaks or changes if a column goes.")
final class UsesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private SourceOptions sources = new SourceOptions();

  @Option(
      names = "--column",
      paramLabel = "NAME",
      required = true,
      description = "As schema.table.column; a path to a field of JSON may follow.")
  private String column = "";

  @Option(names = "--json", description = "Print JSON in place of the list.")
  private boolean json;

  @Override
  public Integer call() throws IOException, Refusal {
    CommandLine command = spec.commandLine();
    ColumnUses uses =
        ProjectOptions.shown(command, Commands.uses(sources.workload(command), column));
    (json ? List.of(uses.toJson()) : uses.lines()).forEach(command.getOut()::println);
    return Main.FINE;
  }
}
