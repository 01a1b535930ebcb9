package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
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
    PrintWriter out = spec.commandLine().getOut();
    if (changes.isEmpty()) {
      out.println(project.folder() + " is up to date.");
      return Main.FINE;
    }
    for (Change change : changes) {
      out.println(change.headline());
      // Beside the other diffs, the manifest's only says the same at length.
      if (!change.isManifest() || changes.stream().allMatch(Change::isManifest)) {
        change.diff().forEach(out::println);
      }
    }
    throw new Refusal(project.folder() + " does not match the records. " + wayOut(changes));
  }

  private static String wayOut(List<Change> changes) {
    return changes.stream().anyMatch(change -> change.state().needsForce())
        ? "Some files may hold your work: move what you want to keep into the records or into a"
            + " file of another name, then run `grainline write --force`."
        : "Run `grainline write` and commit the result.";
  }
}
