package dev.grainline.processor.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The value of {@code --classpath}. */
final class ClassPath {
  private ClassPath() {}

  /** An empty entry, as from an unset shell variable, does not stand for the working directory. */
  static List<Path> entries(String text) {
    return Stream.of(text.split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .map(Path::of)
        .toList();
  }
}
