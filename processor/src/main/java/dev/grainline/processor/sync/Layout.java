package dev.grainline.processor.sync;

import dev.grainline.processor.format.Manifest;
import java.util.List;
import java.util.Map;

/** The names that Grainline uses in a project folder. Paths are relative and '/'-separated. */
final class Layout {

  private static final String DBT_CONFIG = "dbt_project.yml";
  private static final String DBT_SCHEMAS = "macros/generate_schema_name.sql";

  /** The files that are written once, in order, each with those that make it needless. */
  static final List<Map.Entry<String, List<String>>> STARTERS =
      List.of(
          Map.entry("config.yaml", List.of("config.yaml", "config.yml", "config.py")),
          Map.entry(DBT_SCHEMAS, List.of(DBT_CONFIG, DBT_SCHEMAS)),
          Map.entry("profiles.yml", List.of(DBT_CONFIG, "profiles.yml")),
          Map.entry(DBT_CONFIG, List.of(DBT_CONFIG)));

  static final String LOCK = ".grainline-lock";
  static final String STAGING = ".grainline-staging";

  private static final List<String> LOADED_EXTENSIONS = List.of(".sql", ".yaml", ".py");

  private Layout() {}

  /** False for the likes of {@code payment.sql.orig}, which stay the user's whatever they hold. */
  static boolean isLoaded(String path) {
    return path.equals(Manifest.DEPENDENCIES)
        || LOADED_EXTENSIONS.stream().anyMatch(path::endsWith);
  }

  /** Such a file stays when no model calls it any more, since one on another branch may do so. */
  static boolean isSharedMacro(String path) {
    return path.matches("macros/grainline(_|/gl_)\\w+\\.(py|sql)");
  }

  static boolean isStarter(String path) {
    return STARTERS.stream().anyMatch(starter -> starter.getKey().equals(path));
  }
}
