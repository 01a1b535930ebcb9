package dev.grainline.processor.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;

/** Words what goes wrong with files. */
public final class FileFailures {
  /** The messages of these exceptions hold a path and no cause. */
  private static final Map<Class<?>, String> CAUSES =
      Map.of(
          AccessDeniedException.class, ": Permission denied",
          NoSuchFileException.class, ": No such file or folder",
          FileAlreadyExistsException.class, ": A file is in the way",
          DirectoryNotEmptyException.class, ": The folder is not empty",
          FileSystemLoopException.class, ": Symbolic links form a loop");

  private FileFailures() {}

  /** The cause and the way out, which ends in {@code retry}. Empty if it is not about a file. */
  public static Optional<String> describe(Throwable failure, String retry) {
    if (failure instanceof InvalidPathException path) {
      return Optional.of(
          String.format(
              "%s cannot be a file name here: %s. Rename it or, if it is not ASCII, use a UTF-8"
                  + " locale (LC_ALL=C.UTF-8).",
              path.getInput(), path.getReason()));
    }
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    return cause instanceof IOException
        ? Optional.of(
            cause.getMessage()
                + CAUSES.getOrDefault(cause.getClass(), "")
                + ". Put that right and "
                + retry
                + ".")
        : Optional.empty();
  }
}
