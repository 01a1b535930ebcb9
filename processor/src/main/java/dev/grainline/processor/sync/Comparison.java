package dev.grainline.processor.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.ManifestReading;
import dev.grainline.processor.sync.Change.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds how a folder differs from the generated files. It only reads, and follows no link. */
final class Comparison {
  private final Path root;
  private final Map<String, String> generated;
  private final Set<Path> seenFolders = new HashSet<>();

  Comparison(Path root, Map<String, String> generated) {
    this.root = root;
    this.generated = generated;
  }

  /**
   * In order of path, but for the manifest, which is last so that it outlasts an interrupted write.
   * The starter config is no change.
   */
  List<Change> changes(boolean force) throws IOException, Refusal {
    SortedMap<String, String> found =
        FolderFiles.read(root, List.of(Manifest.FOLDER, Manifest.PATH), Manifest::holds);
    List<Change> ofManifest = manifestChanges(found);
    List<String> paths =
        generated.keySet().stream()
            .filter(path -> Manifest.isInGeneratedFolder(path) && !Layout.isStarter(path))
            .toList();
    Listing listing =
        ofManifest.isEmpty()
            ? new Listing(Set.copyOf(paths), true)
            : Listing.of(root, found, heading(), force);
    List<Change> changes = new ArrayList<>();
    for (String path : paths) {
      compare(path, requireNonNull(generated.get(path)), listing).ifPresent(changes::add);
    }
    changes.addAll(leftOver(listing));
    changes.sort(Comparator.comparing(Change::path));
    changes.addAll(ofManifest);
    return changes;
  }

  private Manifest.Heading heading() {
    Map<String, String> head = Map.of(Manifest.PATH, requireNonNull(generated.get(Manifest.PATH)));
    return requireNonNull(ManifestReading.of(head).manifest().heading());
  }

  /** In order of path, by which {@code grainline.json} comes after the models' files. */
  private List<Change> manifestChanges(Map<String, String> files) throws Refusal {
    Set<String> paths = new TreeSet<>(files.keySet());
    generated.keySet().stream().filter(Manifest::holds).forEach(paths::add);
    List<Change> changes = new ArrayList<>();
    for (String path : paths) {
      String found = files.get(path);
      String wanted = generated.get(path);
      if (found == null) {
        changes.add(new Change(path, unreadState(target(path)), null, wanted));
      } else if (!SavedText.withLf(found).equals(wanted)) {
        State state =
            MergeConflict.isIn(found)
                ? State.MERGED
                : wanted == null ? State.OBSOLETE : State.STALE;
        changes.add(new Change(path, state, found, wanted));
      }
    }
    return changes;
  }

  private Optional<Change> compare(String path, String wanted, Listing listing)
      throws IOException, Refusal {
    Path file = target(path);
    String found = textOf(file);
    if (found == null) {
      return Optional.of(new Change(path, unreadState(file), null, wanted));
    }
    if (SavedText.withLf(found).equals(SavedText.withLf(wanted))) {
      return Optional.empty();
    }
    State state;
    if (isIntact(found)) {
      state = State.STALE;
    } else if (isMerged(found)) {
      state = State.MERGED;
    } else if (listing.claims(path, found) || Fingerprint.isStamped(SavedText.withLf(found))) {
      state = editedState(found);
    } else {
      state = State.FOREIGN;
    }
    return Optional.of(new Change(path, state, found, wanted));
  }

  /**
   * Files that are no longer generated. An interrupted write leaves some that no manifest lists.
   */
  private List<Change> leftOver(Listing listing) throws IOException {
    SortedMap<String, String> files =
        FolderFiles.read(
            root,
            Manifest.GENERATED_ENTRIES,
            path -> !generated.containsKey(path) && Layout.isLoaded(path));
    List<Change> changes = new ArrayList<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      String path = file.getKey();
      String found = file.getValue();
      if (isIntact(found)) {
        if (!Layout.isSharedMacro(path)) {
          changes.add(new Change(path, State.OBSOLETE, found, null));
        }
      } else if (isMerged(found)) {
        changes.add(new Change(path, State.MERGED, found, null));
      } else if (listing.claims(path, found)) {
        changes.add(new Change(path, editedState(found), found, null));
      }
    }
    return changes;
  }

  /** Where a file is to go, once it is sure that only real folders lead there. */
  private Path target(String path) throws Refusal {
    Path file = root;
    for (Path name : root.getFileSystem().getPath(path)) {
      if (!file.equals(root)
          && seenFolders.add(file)
          && Files.exists(file, NOFOLLOW_LINKS)
          && !Files.isDirectory(file, NOFOLLOW_LINKS)) {
        throw new Refusal(
            "%s is a %s, but %s needs a real folder there. Move it out of the way."
                .formatted(file, Files.isSymbolicLink(file) ? "symbolic link" : "file", path));
      }
      file = file.resolve(name);
    }
    if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
      throw new Refusal(file + " is a folder where a file is generated. Move it out of the way.");
    }
    return file;
  }

  private static @Nullable String textOf(Path file) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS) ? SavedText.read(file) : null;
  }

  private static State unreadState(Path file) {
    return Files.exists(file, NOFOLLOW_LINKS) ? State.FOREIGN : State.MISSING;
  }

  private static State editedState(String found) {
    return MergeConflict.isIn(found) ? State.CONFLICTED : State.HAND_EDITED;
  }

  /** Both branches generated the file anew. What each side held is in version control. */
  private static boolean isMerged(String found) {
    return MergeConflict.isIn(found)
        && MergeConflict.sides(found).stream()
                .map(Fingerprint::of)
                .flatMap(Optional::stream)
                .distinct()
                .count()
            == 2;
  }

  /** The text is also tried as it is, because a SQL literal may hold a CRLF of its own. */
  private static boolean isIntact(String found) {
    return Fingerprint.isIntact(SavedText.withLf(found)) || Fingerprint.isIntact(found);
  }
}
