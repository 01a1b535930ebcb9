package dev.grainline.processor.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes writers of one folder take turns. The system frees the lock of a process that dies. */
final class FolderLock {
  interface Locked<T> {
    T run() throws IOException, Refusal;
  }

  private FolderLock() {}

  /** Waits for the lock. Synchronized, because a file lock does not keep threads apart. */
  static synchronized <T> T holding(Path root, Locked<T> work) throws IOException, Refusal {
    Path file = root.resolve(Layout.LOCK);
    while (true) {
      try (FileChannel locked = open(file)) {
        locked.lock();
        // The last holder deleted the file, so what we waited on may have lost its name. The second
        // channel stays open: on POSIX, closing it would free the lock.
        try (FileChannel named = open(file)) {
          if (isLockedByThisProcess(named)) {
            try {
              return work.run();
            } finally {
              Files.deleteIfExists(file);
            }
          }
        }
      }
    }
  }

  private static FileChannel open(Path file) throws IOException {
    return FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
  }

  private static boolean isLockedByThisProcess(FileChannel channel) throws IOException {
    try {
      channel.tryLock();
      return false;
    } catch (OverlappingFileLockException e) {
      return true;
    }
  }
}
