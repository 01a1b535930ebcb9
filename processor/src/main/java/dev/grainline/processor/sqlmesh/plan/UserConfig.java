package dev.grainline.processor.sqlmesh.plan;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The user's {@code config.yaml}, as far as it can be known without filling in its Jinja. */
public final class UserConfig {
  public static final List<String> FILES = List.of("config.yaml", "config.yml");

  private static final List<String> SCHEDULE = List.of("cron", "cron_tz", "interval_unit", "start");
  private static final String UNKNOWN = "grainline_unknown";
  private static final Pattern OTHER_BRANCHES =
      Pattern.compile("(?s)\\{%[-+]?\\s*el(?:se|if)\\b.*?(?=\\{%[-+]?\\s*end)");
  private static final Pattern NO_TEXT =
      Pattern.compile("(?ms)\\{#.*?#}|^[ \\t]*\\{%[^%]*+%}[ \\t]*$");
  private static final Pattern SOME_TEXT = Pattern.compile("(?s)\\{\\{.*?}}|\\{%.*?%}");
  private static final Pattern SECTION = Pattern.compile("(?m)^(?=[\\w'\"])");

  private final Map<String, Object> settings = new HashMap<>();

  /** Of a Jinja {@code if}, the first branch counts. */
  public UserConfig(String template) {
    String oneBranch = OTHER_BRANCHES.matcher(template).replaceAll("");
    String yaml = SOME_TEXT.matcher(NO_TEXT.matcher(oneBranch).replaceAll("")).replaceAll(UNKNOWN);
    // Jinja can stand for whole lines. That spoils one section, and the others still tell.
    YamlText.parse(yaml)
        .map(List::of)
        .orElseGet(
            () ->
                SECTION
                    .splitAsStream(yaml)
                    .flatMap(section -> YamlText.parse(section).stream())
                    .toList())
        .forEach(part -> settings.putAll(YamlText.entries(part)));
  }

  /** Whether it names one at all, be it by Jinja. */
  public boolean namesProject() {
    return scalar(settings.get("project")).isPresent();
  }

  public Optional<String> project() {
    return known(settings.get("project"));
  }

  public Optional<String> modelDefault(String key) {
    return known(YamlText.entries(settings.get("model_defaults")).get(key));
  }

  /** The schedule of models that state none. The values are quoted, as in a MODEL block. */
  static Map<String, String> schedule(Map<String, String> files) {
    Map<String, String> defaults = new HashMap<>();
    for (String path : FILES) {
      UserConfig config = new UserConfig(files.getOrDefault(path, ""));
      SCHEDULE.forEach(
          key -> config.modelDefault(key).ifPresent(value -> defaults.put(key, "'" + value + "'")));
    }
    return defaults;
  }

  private static Optional<String> known(@Nullable Object value) {
    return scalar(value).filter(text -> !text.contains(UNKNOWN));
  }

  private static Optional<String> scalar(@Nullable Object value) {
    return Optional.ofNullable(value)
        .filter(found -> !(found instanceof Map<?, ?> || found instanceof Collection<?>))
        .map(found -> found.toString().strip())
        .filter(text -> !text.isEmpty());
  }
}
