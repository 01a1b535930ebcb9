package dev.grainline.processor.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * A checked-in project of a target. Its methods take the generated files by relative path, manifest
 * and starter config included.
 */
public record ProjectFolder(Path root) {
  /** What is out of date. Changes nothing. */
  public List<Change> compare(Map<String, String> generated) throws IOException, Refusal {
    return new Comparison(root, generated).changes(false);
  }

  /**
   * Brings the folder up to date and returns what it changed. A refusal changes nothing.
   *
   * @param force whether to replace edited and foreign files, and a corrupt or foreign manifest
   */
  public List<Change> write(Map<String, String> generated, boolean force)
      throws IOException, Refusal {
    return write(generated, force, () -> {});
  }

  /** The files that open with a generated file's header, edited or not, with LF line ends. */
  public SortedMap<String, String> stampedFiles() throws IOException {
    SortedMap<String, String> files =
        FolderFiles.read(root, Manifest.GENERATED_ENTRIES, Layout::isLoaded);
    files.values().removeIf(text -> !Fingerprint.isStamped(SavedText.withLf(text)));
    // A SQL literal may hold a CRLF of its own.
    files.replaceAll((path, text) -> Fingerprint.isIntact(text) ? text : SavedText.withLf(text));
    return files;
  }

  /** Has the last word, while the folder is locked and still unchanged. */
  public interface Guard {
    void check() throws IOException, Refusal;
  }

  public List<Change> write(Map<String, String> generated, boolean force, Guard guard)
      throws IOException, Refusal {
    // On JDK 17, createDirectories fails on a link to a folder.
    if (!Files.isDirectory(root)) {
      Files.createDirectories(root);
    }
    return FolderLock.holding(
        root,
        () -> {
          List<Change> changes = decide(generated, force);
          guard.check();
          try (Update update = new Update(root)) {
            for (Update.Step step : update.steps(changes)) {
              step.run();
            }
          }
          return changes;
        });
  }

  List<Change> decide(Map<String, String> generated, boolean force) throws IOException, Refusal {
    List<Change> changes = new ArrayList<>(new Comparison(root, generated).changes(force));
    List<Change> guarded = changes.stream().filter(change -> change.state().needsForce()).toList();
    if (!force && !guarded.isEmpty()) {
      throw new Refusal(
          String.format(
              "Nothing was written to %s, because these files may hold your work:\n"
                  + "%s\n"
                  + "`grainline check` shows the differences. Move what you want to keep into the"
                  + " records or into a file of another name; then delete these files, or run"
                  + " `grainline write --force`.",
              root, guarded.stream().map(c -> "  " + c.headline()).collect(joining("\n"))));
    }
    changes.addAll(
        0,
        Layout.STARTERS.stream()
            .filter(
                starter ->
                    generated.containsKey(starter.getKey())
                        && starter.getValue().stream()
                            .noneMatch(path -> Files.exists(root.resolve(path), NOFOLLOW_LINKS)))
            .map(
                starter ->
                    new Change(
                        starter.getKey(),
                        Change.State.MISSING,
                        null,
                        generated.get(starter.getKey())))
            .toList());
    return changes;
  }
}
