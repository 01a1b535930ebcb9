package dev.grainline.processor.cli;

import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.sync.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's SQLMesh configuration must name the project that the records declare. */
final class ConfigFile {
  private static final Pattern PROJECT =
      Pattern.compile("(?m)^['\"]?project['\"]?[ \\t]*:[ \\t]*['\"]?([^'\"#\\r\\n]*)");

  private ConfigFile() {}

  static void check(Path folder, Warehouse warehouse) throws IOException, Refusal {
    String declared = warehouse.settings().name();
    for (Path file :
        Stream.of("config.yaml", "config.yml")
            .map(folder::resolve)
            .filter(Files::isRegularFile)
            .toList()) {
      String found =
          PROJECT
              .matcher(Text.read(file))
              .results()
              .map(line -> line.group(1).strip())
              .findFirst()
              .orElse("");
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
