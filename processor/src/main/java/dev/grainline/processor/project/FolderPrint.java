package dev.grainline.processor.project;

import dev.grainline.processor.format.Fingerprint;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * What a folder's generated files hold, so that two folders can be compared without their records.
 *
 * @param lines for each file in order of path, its SHA-256 and its path
 * @param edited the paths of those that are not as Grainline wrote them
 */
public record FolderPrint(List<String> lines, List<String> edited) {
  static FolderPrint of(SortedMap<String, String> files) {
    return new FolderPrint(
        files.entrySet().stream()
            .map(file -> Fingerprint.sha256(file.getValue()) + "  " + file.getKey())
            .toList(),
        files.entrySet().stream()
            .filter(file -> !Fingerprint.isIntact(file.getValue()))
            .map(Map.Entry::getKey)
            .toList());
  }

  /** The same that version 1 of the manifest held. */
  public String fingerprint() {
    return Fingerprint.sha256(String.join("\n", lines) + "\n");
  }
}
