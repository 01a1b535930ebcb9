package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.ManifestReading;
import dev.grainline.processor.format.MetricFiles;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.Wording;
import dev.grainline.processor.sync.FolderFiles;
import dev.grainline.processor.sync.MergeConflict;
import dev.grainline.processor.sync.SavedText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Pattern;

/**
 * The files of a project folder that tell what its models are.
 *
 * @param files texts with LF line ends, by path
 */
public record CheckedIn(SortedMap<String, String> files) {
  private static final Pattern TELLING =
      Pattern.compile(
          "(audits|models|tests)/.*\\.sql|(external_models|metrics|models)/.*\\.yaml|macros/.*\\.(py|sql)|config\\.ya?ml");

  public static CheckedIn read(Path root) throws IOException {
    SortedMap<String, String> files =
        FolderFiles.read(
            root,
            List.of(
                "audits",
                "external_models",
                "macros",
                MetricFiles.FOLDER,
                "models",
                "tests",
                Manifest.PATH,
                Manifest.FOLDER,
                "config.yaml",
                "config.yml"),
            path -> Manifest.holds(path) || TELLING.matcher(path).matches());
    files.replaceAll((path, text) -> SavedText.withLf(text));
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
    return MergeConflict.sides(files).stream().map(CheckedIn::new).toList();
  }

  /** As much of it as can be read. */
  Manifest manifest() {
    return ManifestReading.of(files).manifest();
  }

  Revision before() {
    return new Revision(files, manifest());
  }

  Revision after(Output output) {
    return new Revision(with(output.files()), Manifest.of(output.warehouse(), Wording.WRITTEN));
  }

  /** The folder once the generated files are written. The user's configuration stays. */
  private Map<String, String> with(Map<String, String> generated) {
    Map<String, String> written = new HashMap<>(files);
    written.values().removeIf(Fingerprint::isStamped);
    written.putAll(generated);
    for (String path : UserConfig.FILES) {
      if (files.containsKey(path)) {
        written.put(path, files.get(path));
      }
    }
    return written;
  }
}
