package dev.grainline.processor.sync;

import com.google.gson.Gson;
import dev.grainline.processor.format.Fingerprint;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes and reads the folders of tests. */
public final class Folders {
  private Folders() {}

  /** The text of every file, by relative path. */
  public static SortedMap<String, String> contents(Path root) throws IOException {
    SortedMap<String, String> contents = new TreeMap<>();
    try (Stream<Path> walk = Files.walk(root)) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        contents.put(
            root.relativize(file).toString().replace(File.separatorChar, '/'),
            Files.readString(file));
      }
    }
    return contents;
  }

  public static Path put(Path root, String path, String text) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** What the processor would hand over for a project whose files have these bodies. */
  static SortedMap<String, String> generated(String project, Map<String, String> bodies) {
    SortedMap<String, String> files = new TreeMap<>();
    bodies.forEach(
        (path, body) -> {
          files.put(path, Fingerprint.stamp(path, body));
          files.put(
              partOf(path),
              new Gson()
                      .toJson(
                          new TreeMap<>(
                              Map.of("table", path, "record", "R", "files", List.of(path))))
                  + "\n");
        });
    files.put(
        "grainline.json",
        "{\"formatVersion\": 2, \"project\": \"%s\", \"dialect\": \"duckdb\", \"files\": []}\n"
            .formatted(project));
    files.put("config.yaml", "project: starter\n");
    return files;
  }

  /** The part of the manifest that lists a file. */
  static String partOf(String path) {
    return "grainline.d/" + path + ".json";
  }

  static List<String> headlines(List<Change> changes) {
    return changes.stream().map(Change::headline).toList();
  }
}
