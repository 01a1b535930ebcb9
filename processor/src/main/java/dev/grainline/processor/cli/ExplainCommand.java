package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.sqlmesh.plan.Explanation;
import dev.grainline.processor.sqlmesh.plan.TreeReport;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Show what write would change and what that costs.")
final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ProjectOptions project = new ProjectOptions();

  @Option(names = "--json", description = "Print JSON in place of the tree.")
  private boolean json;

  @Option(
      names = "--fail-on-breaking",
      description = "Exit 1 if a change is breaking or loses history.")
  private boolean failOnBreaking;

  @Override
  public Integer call() throws IOException, Refusal {
    Explanation explanation = project.run(spec.commandLine(), Commands::explain);
    PrintWriter out = spec.commandLine().getOut();
    (json ? List.of(explanation.toJson()) : TreeReport.lines(explanation)).forEach(out::println);
    return failOnBreaking && explanation.breaks() ? Main.REFUSED : Main.FINE;
  }
}
