package dev.grainline.processor.cli;

import dev.grainline.processor.project.FileFailures;
import dev.grainline.processor.sync.Refusal;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what stops a command into a message and an exit code. */
final class Failures {
  private Failures() {}

  static int wrongCall(ParameterException failure, String[] args) {
    CommandLine command = failure.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("error: " + failure.getMessage());
    UnmatchedArgumentException.printSuggestions(failure, err);
    err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    return ExitCode.USAGE;
  }

  /** Anything unforeseen is our bug, and is thrown on for its stack trace. */
  static int refused(Exception failure, CommandLine command) throws Exception {
    String message =
        failure instanceof Refusal
            ? failure.getMessage()
            : FileFailures.describe(failure, "run the command again").orElseThrow(() -> failure);
    command.getErr().println("error: " + message);
    return Main.REFUSED;
  }
}
