package dev.grainline.processor.cli;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.FolderPrint;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "fingerprint", description = "Print one hash of the generated files in DIR.")
final class FingerprintCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "DIR", description = "A SQLMesh project: checked out, or deployed.")
  private Path folder = Path.of(".");

  @Option(
      names = "--files",
      description = "Print each file's hash, to find where two folders differ.")
  private boolean files;

  @Override
  public Integer call() throws IOException, Refusal {
    // An unset shell variable must not stand for the working directory.
    if (folder.toString().isEmpty() || !Files.isDirectory(folder)) {
      throw new ParameterException(
          spec.commandLine(), "\"" + folder + "\" is not a folder. DIR is a SQLMesh project.");
    }
    FolderPrint print = Commands.fingerprint(folder);
    (files ? print.lines() : List.of(print.fingerprint()))
        .forEach(spec.commandLine().getOut()::println);
    print
        .edited()
        .forEach(path -> spec.commandLine().getErr().println("warning: hand-edited: " + path));
    return Main.FINE;
  }
}
