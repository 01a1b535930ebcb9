package dev.grainline.processor.project;

import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.plan.UserConfig;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.sync.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The user's SQLMesh configuration must name the project that the records declare. */
public final class ConfigFile {
  private ConfigFile() {}

  public static boolean exists(Path folder) {
    return !yamlFiles(folder).isEmpty() || Files.exists(folder.resolve("config.py"));
  }

  public static Optional<String> project(Path folder) throws IOException {
    return first(folder).project();
  }

  public static Optional<String> dialect(Path folder) throws IOException {
    return first(folder).modelDefault("dialect");
  }

  private static UserConfig first(Path folder) throws IOException {
    List<Path> files = yamlFiles(folder);
    return new UserConfig(files.isEmpty() ? "" : SavedText.read(files.get(0)));
  }

  private static List<Path> yamlFiles(Path folder) {
    return UserConfig.FILES.stream().map(folder::resolve).filter(Files::isRegularFile).toList();
  }

  static void check(Path folder, Warehouse warehouse) throws IOException, Refusal {
    String declared = warehouse.settings().name();
    for (Path file : yamlFiles(folder)) {
      UserConfig config = new UserConfig(SavedText.read(file));
      if (!config.namesProject() && !warehouse.upstream().isEmpty()) {
        throw new Refusal(
            String.format(
                "%s names no project, so SQLMesh would take the upstream models for removed. Add"
                    + " the line `project: %s`.",
                file, declared));
      }
      // Only SQLMesh can tell the value of a Jinja template.
      String found = config.project().orElse(declared);
      if (!found.equals(declared)) {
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
