package dev.grainline.processor.sqlmesh.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The schedule that the user's configuration gives to models that state none. */
final class ModelDefaults {
  static final List<String> FILES = List.of("config.yaml", "config.yml");

  // The file is a Jinja template, and so need not parse as YAML.
  private static final Pattern SECTION =
      Pattern.compile("(?m)^model_defaults[ \\t]*:(.*(?:\\n(?:[ \\t#].*)?+)*+)");
  private static final Pattern COMMENT = Pattern.compile("(?m)(^|\\s)#.*");
  private static final Pattern SETTING =
      Pattern.compile(
          "[\\s{,](cron|cron_tz|interval_unit|start)[ \\t]*:[ \\t]*+['\"]?"
              + "((?:[^'\"\\n},]|,(?! ))*+)");

  private ModelDefaults() {}

  /** The values are quoted, as in a MODEL block. */
  static Map<String, String> of(Map<String, String> files) {
    Map<String, String> defaults = new HashMap<>();
    FILES.stream()
        .flatMap(path -> SECTION.matcher(files.getOrDefault(path, "")).results())
        .flatMap(
            section -> SETTING.matcher(COMMENT.matcher(section.group(1)).replaceAll("")).results())
        .filter(setting -> !setting.group(2).startsWith("{{"))
        .forEach(setting -> defaults.put(setting.group(1), "'" + setting.group(2).strip() + "'"));
    return defaults;
  }
}
