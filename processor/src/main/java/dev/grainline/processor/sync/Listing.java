package dev.grainline.processor.sync;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.ManifestReading;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * The files that the folder's manifest claims. The paths are only ever compared with those found in
 * the folder, never opened, so no manifest can lead outside it.
 *
 * @param complete false if the manifest is absent or could not be read in full
 */
record Listing(Set<String> paths, boolean complete) {
  /** Reads the manifest's files, both sides of conflicted ones, for the wanted project. */
  static Listing of(
      Path root, SortedMap<String, String> files, Manifest.Heading wanted, boolean force)
      throws Refusal {
    String project = wanted.project();
    Path file = root.resolve(Manifest.PATH);
    Set<String> paths = new HashSet<>();
    Set<String> projects = new HashSet<>();
    boolean complete = true;
    for (SortedMap<String, String> side : MergeConflict.sides(files)) {
      ManifestReading reading = ManifestReading.of(side);
      if (reading.newerVersion() != null) {
        throw new Refusal(
            String.format(
                "%s has format version %s, and this Grainline reads version %s. Upgrade Grainline;"
                    + " or, to go back to this release, delete the file and run `grainline write`.",
                file, reading.newerVersion(), ManifestReading.VERSION));
      }
      for (Map.Entry<String, String> fault : reading.faults().entrySet()) {
        if (!force && !MergeConflict.isIn(files.getOrDefault(fault.getKey(), ""))) {
          throw new Refusal(
              String.format(
                  "%s is corrupt: %s. Restore it from version control, or delete it and run"
                      + " `grainline write`.",
                  root.resolve(fault.getKey()), fault.getValue()));
        }
      }
      Manifest.Heading found = reading.manifest().heading();
      if (found != null && found.target() != wanted.target()) {
        throw new Refusal(
            "%1$s belongs to the target %2$s, and this is for %3$s. Choose that target, or give each its own folder."
                .formatted(
                    file,
                    Identifiers.lowerName(found.target()),
                    Identifiers.lowerName(wanted.target())));
      }
      paths.addAll(reading.manifest().files());
      Optional.ofNullable(reading.manifest().heading())
          .ifPresent(heading -> projects.add(heading.project()));
      complete &= reading.isWhole();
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
