package dev.grainline.processor.sync;

import dev.grainline.processor.format.ManifestFile;
import java.util.Arrays;
import java.util.List;

/** The names that Grainline uses in a project folder. Paths are relative and '/'-separated. */
final class Layout {
  static final String MANIFEST = ManifestFile.PATH;
  static final String STARTER_CONFIG = "config.yaml";
  static final List<String> CONFIGS = List.of(STARTER_CONFIG, "config.yml", "config.py");
  static final List<String> GENERATED_FOLDERS =
      List.of("audits", "external_models", "macros", "models");
  static final String LOCK = ".grainline-lock";
  static final String STAGING = ".grainline-staging";

  private static final List<String> LOADED_EXTENSIONS = List.of(".sql", ".yaml", ".py");

  private Layout() {}

  static boolean isInGeneratedFolder(String path) {
    List<String> names = Arrays.asList(path.replace('\\', '/').split("/", -1));
    return names.size() > 1
        && GENERATED_FOLDERS.contains(names.get(0))
        && names.stream()
            .noneMatch(name -> name.isEmpty() || name.equals(".") || name.equals(".."));
  }

  /** False for the likes of {@code payment.sql.orig}, which stay the user's whatever they hold. */
  static boolean isLoadedBySqlmesh(String path) {
    return LOADED_EXTENSIONS.stream().anyMatch(path::endsWith);
  }
}
