package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestFile;
import dev.grainline.processor.sync.MergeConflict;
import dev.grainline.processor.sync.SavedText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of a project folder that tell what its models are.
 *
 * @param files texts with LF line ends, by path
 */
public record CheckedIn(SortedMap<String, String> files) {
  private static final Pattern TELLING =
      Pattern.compile(
          "(audits|models)/.*\\.sql|external_models/.*\\.yaml|grainline\\.json|config\\.ya?ml");

  /** Follows no link, and opens no path that the manifest names. */
  public static CheckedIn read(Path root) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (String top :
        List.of(
            "audits",
            "external_models",
            "models",
            ManifestFile.PATH,
            "config.yaml",
            "config.yml")) {
      if (!Files.exists(root.resolve(top))) {
        continue;
      }
      try (Stream<Path> walk =
          Files.find(root.resolve(top), Integer.MAX_VALUE, (file, is) -> is.isRegularFile())) {
        for (Path file : walk.toList()) {
          String path = root.relativize(file).toString().replace(File.separatorChar, '/');
          if (TELLING.matcher(path).matches()) {
            files.put(path, SavedText.withLf(SavedText.read(file)));
          }
        }
      }
    }
    return new CheckedIn(files);
  }

  /** The paths of the files that hold a merge conflict. */
  public List<String> conflicted() {
    return files.entrySet().stream()
        .filter(file -> MergeConflict.isIn(file.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The folder itself or, during a merge, the folder as each side has it. */
  List<CheckedIn> sides() {
    if (conflicted().isEmpty()) {
      return List.of(this);
    }
    return Stream.of(0, 1)
        .map(
            side -> {
              SortedMap<String, String> settled = new TreeMap<>(files);
              settled.replaceAll((path, text) -> MergeConflict.sides(text).get(side));
              return new CheckedIn(settled);
            })
        .toList();
  }

  Optional<ManifestFile> manifest() {
    return ManifestFile.parse(files.getOrDefault(ManifestFile.PATH, ""));
  }

  /** The folder once the generated files are written. The user's configuration stays. */
  Map<String, String> with(Map<String, String> generated) {
    Map<String, String> written = new HashMap<>(files);
    written.values().removeIf(Fingerprint::isStamped);
    written.putAll(generated);
    for (String path : ModelDefaults.FILES) {
      if (files.containsKey(path)) {
        written.put(path, files.get(path));
      }
    }
    return written;
  }
}
