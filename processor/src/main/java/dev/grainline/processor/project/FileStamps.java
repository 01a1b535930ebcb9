package dev.grainline.processor.project;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the file system says of some files, which differs after any save. Unlike events, this works
 * alike on every system and on mounted folders, and cannot miss a rename.
 */
record FileStamps(Map<Path, Stamp> byFile) {
  record Stamp(FileTime modified, long size, @Nullable Object identity) {}

  /** The wanted files at and under these places. One that cannot be read counts as absent. */
  static FileStamps of(Collection<Path> places, Predicate<String> wanted) throws IOException {
    Map<Path, Stamp> stamps = new HashMap<>();
    for (Path place : places) {
      Files.walkFileTree(
          place,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes is) {
              if (is.isRegularFile() && wanted.test(file.toString())) {
                stamps.put(file, new Stamp(is.lastModifiedTime(), is.size(), is.fileKey()));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
              return FileVisitResult.CONTINUE;
            }
          });
    }
    return new FileStamps(stamps);
  }
}
