package dev.grainline.processor.sync;

import dev.grainline.processor.format.Fingerprint;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The files that the folder's manifest claims. The paths are only ever compared with those found in
 * the folder, never opened, so no manifest can lead outside it.
 *
 * @param complete false if the manifest is absent or could not be read in full
 */
record Listing(Set<String> paths, boolean complete) {
  static final Listing UNKNOWN = new Listing(Set.of(), false);

  /** Reads the manifest {@code file}, both sides of a conflicted one, for {@code project}. */
  static Listing of(Path file, String text, String project, boolean force) throws Refusal {
    boolean conflicted = MergeConflict.isIn(text);
    Set<String> paths = new HashSet<>();
    Set<String> projects = new HashSet<>();
    boolean complete = true;
    for (String side : conflicted ? MergeConflict.sides(text) : List.of(text)) {
      Manifest manifest = Manifest.parse(side);
      if (manifest instanceof Manifest.Valid valid) {
        paths.addAll(valid.files());
        projects.add(valid.project());
      } else if (manifest instanceof Manifest.Newer newer) {
        throw new Refusal(
            String.format(
                "%s has format version %s, and this Grainline reads version %s. Upgrade Grainline;"
                    + " or, to go back to this release, delete the file and run `grainline write`.",
                file, newer.formatVersion(), Manifest.FORMAT_VERSION));
      } else if (manifest instanceof Manifest.Corrupt corrupt && !conflicted && !force) {
        throw new Refusal(
            String.format(
                "%s is corrupt: %s. Restore it from version control, or delete it and run"
                    + " `grainline write`.",
                file, corrupt.cause()));
      } else {
        complete = false;
      }
    }
    if (!force && !projects.isEmpty() && !projects.contains(project)) {
      throw new Refusal(
          String.format(
              "%s belongs to project \"%s\", but the records declare \"%s\". Give each project its"
                  + " own folder; if this one was renamed, run `grainline write --force`.",
              file, String.join("\" or \"", projects.stream().sorted().toList()), project));
    }
    return new Listing(paths, complete);
  }

  /** Whether Grainline once wrote this file. Without a full list, its header has to tell. */
  boolean claims(String path, String text) {
    return paths.contains(path) || (!complete && Fingerprint.isStamped(SavedText.withLf(text)));
  }
}
