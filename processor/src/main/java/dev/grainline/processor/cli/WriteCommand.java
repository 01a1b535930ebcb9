package dev.grainline.processor.cli;

import dev.grainline.processor.sqlmesh.Output;
import dev.grainline.processor.sqlmesh.plan.Cautions;
import dev.grainline.processor.sqlmesh.plan.CheckedIn;
import dev.grainline.processor.sqlmesh.plan.HistoryGuard;
import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.ProjectFolder;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "write", description = "Bring the checked-in SQLMesh project in DIR up to date.")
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
    Output output = project.compileWithSeeds(spec.commandLine());
    PrintWriter out = spec.commandLine().getOut();
    List<String> cautions = new ArrayList<>();
    List<Change> changes =
        new ProjectFolder(project.folder())
            .write(output.files(), force, () -> cautions.addAll(guard(output, out)));
    for (Change change : changes) {
      out.println(verb(change) + ": " + change.path());
    }
    out.println(project.folder() + (changes.isEmpty() ? " is up to date." : " is now up to date."));
    cautions.forEach(caution -> spec.commandLine().getErr().println("warning: " + caution));
    return Main.FINE;
  }

  /** Refuses what would lose history, and gives what is worth a warning. */
  private List<String> guard(Output output, PrintWriter out) throws IOException, Refusal {
    ConfigFile.check(project.folder(), output.warehouse());
    CheckedIn checkedIn = CheckedIn.read(project.folder());
    for (String model : HistoryGuard.check(checkedIn, output.files(), allowed)) {
      out.println("history loss allowed: " + model);
    }
    return Cautions.of(checkedIn, output.files());
  }

  private static String verb(Change change) {
    return switch (change.state()) {
      case MISSING -> "added";
      case STALE -> "updated";
      case OBSOLETE -> "removed";
      case MERGED -> "resolved merge conflict";
      case CONFLICTED, HAND_EDITED, FOREIGN ->
          change.wanted() == null ? "removed by force" : "replaced by force";
    };
  }
}
