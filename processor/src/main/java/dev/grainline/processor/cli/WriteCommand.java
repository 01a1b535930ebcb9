package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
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
    print(
        spec.commandLine(),
        project.folder(),
        project.run(spec.commandLine(), workload -> Commands.write(workload, force, allowed)));
    return Main.FINE;
  }

  static void print(CommandLine command, Path folder, Commands.Writing writing) {
    PrintWriter out = command.getOut();
    writing.historyLost().forEach(model -> out.println("history loss allowed: " + model));
    List<Change> changes = writing.changes();
    for (Change change : changes) {
      out.println(verb(change) + ": " + change.path());
    }
    out.println(folder + (changes.isEmpty() ? " is up to date." : " is now up to date."));
    writing.cautions().forEach(caution -> command.getErr().println("warning: " + caution));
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
