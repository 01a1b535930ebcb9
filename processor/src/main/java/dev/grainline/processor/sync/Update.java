package dev.grainline.processor.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Carries out changes, under the folder's lock. All new text is staged before the first file is
 * touched, so a full disk changes nothing; after any step, every file is whole.
 */
final class Update implements AutoCloseable {
  /** The unit of work between two points at which the process may die. */
  interface Step {
    void run() throws IOException;
  }

  private final Path root;
  private final Path staging;

  Update(Path root) {
    this.root = root;
    this.staging = root.resolve(Layout.STAGING);
  }

  /** Files arrive in the order of the changes. */
  List<Step> steps(List<Change> changes) {
    List<Step> steps = new ArrayList<>();
    List<Step> removals = new ArrayList<>();
    List<Step> renames = new ArrayList<>();
    steps.add(this::removeStaging);
    steps.add(() -> Files.createDirectory(staging));
    for (Change change : changes) {
      Path file = root.resolve(change.path());
      String wanted = change.wanted();
      if (wanted == null) {
        removals.add(() -> remove(file));
      } else {
        Path staged = staging.resolve(renames.size() + ".tmp");
        steps.add(() -> stage(staged, wanted, file));
        renames.add(() -> rename(staged, file, change.state()));
      }
    }
    // Removals go first: where case is ignored, an old name and a new one can be the same file.
    steps.addAll(removals);
    steps.addAll(renames);
    return steps;
  }

  @Override
  public void close() throws IOException {
    removeStaging();
  }

  private static void stage(Path staged, String text, Path file) throws IOException {
    try {
      Files.write(staged, text.getBytes(UTF_8), CREATE_NEW);
    } catch (IOException e) {
      // The error of a full disk names no file.
      throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static void rename(Path staged, Path file, Change.State state) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (state == Change.State.MISSING) {
      // This form fails if the user has made the file in the meantime.
      Files.move(staged, file);
    } else {
      Files.move(staged, file, ATOMIC_MOVE);
    }
  }

  private void remove(Path file) throws IOException {
    Files.delete(file);
    Path folder = file.getParent();
    while (folder != null && !folder.equals(root) && isEmpty(folder)) {
      Files.delete(folder);
      folder = folder.getParent();
    }
  }

  private void removeStaging() throws IOException {
    if (Files.isDirectory(staging, NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(staging, "*.tmp")) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
      Files.delete(staging);
    }
  }

  private static boolean isEmpty(Path folder) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      return !entries.iterator().hasNext();
    }
  }
}
