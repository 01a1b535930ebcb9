package dev.grainline.processor.sync;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads files of a project folder. It follows no link, and opens no path that a file names. */
public final class FolderFiles {
  private FolderFiles() {}

  /** The texts at and under some of the root's entries, by '/'-separated path. */
  public static SortedMap<String, String> read(
      Path root, List<String> entries, Predicate<String> wanted) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (String entry : entries) {
      if (Files.exists(root.resolve(entry))) {
        try (Stream<Path> walk =
            Files.find(root.resolve(entry), Integer.MAX_VALUE, (file, is) -> is.isRegularFile())) {
          for (Path file : walk.toList()) {
            String path = root.relativize(file).toString().replace(File.separatorChar, '/');
            if (wanted.test(path)) {
              files.put(path, SavedText.read(file));
            }
          }
        }
      }
    }
    return files;
  }
}
