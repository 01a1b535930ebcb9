package dev.grainline.processor.sqlmesh.plan;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** YAML as lists, maps and scalars. */
final class YamlText {
  private static final LoadSettings SETTINGS =
      LoadSettings.builder()
          .setAllowDuplicateKeys(true)
          .setCodePointLimit(Integer.MAX_VALUE)
          .build();

  private YamlText() {}

  /** Empty if the text is not YAML, or holds nothing. */
  static Optional<Object> parse(String text) {
    try {
      return Optional.ofNullable(new Load(SETTINGS).loadFromString(text));
    } catch (YamlEngineException | StackOverflowError e) {
      // The library recurses for each level, and has no limit of its own.
      return Optional.empty();
    }
  }

  /** The entries of a map, with those that it merges in; none if the value is no map. */
  static Map<String, Object> entries(@Nullable Object value) {
    Map<String, Object> entries = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      Object merged = map.get("<<");
      for (Object source :
          merged instanceof List<?> several ? several : Collections.singletonList(merged)) {
        if (source instanceof Map<?, ?> other) {
          other.forEach((key, item) -> entries.putIfAbsent(String.valueOf(key), item));
        }
      }
      map.forEach((key, item) -> entries.put(String.valueOf(key), item));
      entries.values().removeIf(Objects::isNull);
    }
    return entries;
  }
}
