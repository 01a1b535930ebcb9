package dev.grainline.processor.cli;

import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.sync.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's SQLMesh configuration must name the project that the records declare. */
final class ConfigFile {
  private ConfigFile() {}

  static boolean exists(Path folder) {
    return !yamlFiles(folder).isEmpty() || Files.exists(folder.resolve("config.py"));
  }

  static Optional<String> project(Path folder) throws IOException {
    return setting(folder, "project");
  }

  static Optional<String> dialect(Path folder) throws IOException {
    return setting(folder, "(?:model_defaults.*[{,])?[ \\t]*dialect");
  }

  private static Optional<String> setting(Path folder, String key) throws IOException {
    List<Path> files = yamlFiles(folder);
    return files.isEmpty()
        ? Optional.empty()
        : value(files.get(0), key).filter(text -> !text.isEmpty() && !text.startsWith("{{"));
  }

  private static List<Path> yamlFiles(Path folder) {
    return Stream.of("config.yaml", "config.yml")
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .toList();
  }

  /** The file is a Jinja template, and so need not parse as YAML. */
  private static Optional<String> value(Path file, String key) throws IOException {
    return Pattern.compile("(?m)^['\"]?" + key + "['\"]?[ \\t]*:[ \\t]*['\"]?([^'\"#\\r\\n]*)")
        .matcher(SavedText.read(file))
        .results()
        .map(line -> line.group(1).strip())
        .findFirst();
  }

  static void check(Path folder, Warehouse warehouse) throws IOException, Refusal {
    String declared = warehouse.settings().name();
    for (Path file : yamlFiles(folder)) {
      String found = value(file, "project").orElse("");
      if (found.isEmpty() && !warehouse.upstream().isEmpty()) {
        throw new Refusal(
            String.format(
                "%s names no project, so SQLMesh would take the upstream models for removed. Add"
                    + " the line `project: %s`.",
                file, declared));
      }
      // Only SQLMesh can tell the value of a Jinja template.
      if (!found.isEmpty() && !found.startsWith("{{") && !found.equals(declared)) {
        throw new Refusal(
            String.format(
                "%1$s says `project: %2$s`, but the records declare \"%3$s\". SQLMesh tells"
                    + " projects apart by that name. Say @Project(name = \"%2$s\"), or change the"
                    + " file if the project was renamed.",
                file, found, declared));
      }
    }
  }
}
