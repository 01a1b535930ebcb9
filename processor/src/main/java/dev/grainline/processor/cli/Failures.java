package dev.grainline.processor.cli;

import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what stops a command into a message and an exit code. */
final class Failures {
  /** The messages of these exceptions hold a path and no cause. */
  private static final Map<Class<?>, String> CAUSES =
      Map.of(
          AccessDeniedException.class, ": Permission denied",
          NoSuchFileException.class, ": No such file or folder",
          FileAlreadyExistsException.class, ": A file is in the way",
          DirectoryNotEmptyException.class, ": The folder is not empty",
          FileSystemLoopException.class, ": Symbolic links form a loop");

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
    String message;
    if (failure instanceof Refusal) {
      message = failure.getMessage();
    } else if (failure instanceof IOException io) {
      message = describe(io);
    } else if (failure instanceof UncheckedIOException
        && failure.getCause() instanceof IOException io) {
      message = describe(io);
    } else if (failure instanceof InvalidPathException path) {
      message =
          String.format(
              "%s cannot be a file name here: %s. Rename it or, if it is not ASCII, use a UTF-8"
                  + " locale (LC_ALL=C.UTF-8).",
              path.getInput(), path.getReason());
    } else {
      throw failure;
    }
    command.getErr().println("error: " + message);
    return Main.REFUSED;
  }

  private static String describe(IOException failure) {
    return failure.getMessage()
        + CAUSES.getOrDefault(failure.getClass(), "")
        + ". Put that right and run the command again.";
  }
}
