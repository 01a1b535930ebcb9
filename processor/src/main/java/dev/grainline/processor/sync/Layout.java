package dev.grainline.processor.sync;

import dev.grainline.processor.format.Manifest;
import java.util.List;

/** The names that Grainline uses in a project folder. Paths are relative and '/'-separated. */
final class Layout {
  static final String MANIFEST = Manifest.PATH;
  static final String STARTER_CONFIG = "config.yaml";
  static final List<String> CONFIGS = List.of(STARTER_CONFIG, "config.yml", "config.py");
  static final String LOCK = ".grainline-lock";
  static final String STAGING = ".grainline-staging";

  private static final List<String> LOADED_EXTENSIONS = List.of(".sql", ".yaml", ".py");

  private Layout() {}

  /** False for the likes of {@code payment.sql.orig}, which stay the user's whatever they hold. */
  static boolean isLoadedBySqlmesh(String path) {
    return LOADED_EXTENSIONS.stream().anyMatch(path::endsWith);
  }

  /** Such a file stays when no model calls it any more, since one on another branch may do so. */
  static boolean isSharedMacro(String path) {
    return path.matches("macros/grainline(_|/gl_)\\w+\\.py");
  }
}
