package dev.grainline.processor.importer;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.grainline.internal.types.ColumnType;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the one type that holds all the values at a place in JSON documents. */
final class JsonProfile {
  /** An object with more keys than this is a map, whose keys are data. */
  private static final int MOST_KEYS = 200;

  private static final int DEEPEST = 32;

  private enum JsonKind {
    OBJECT,
    ARRAY,
    STRING,
    NUMBER,
    BOOLEAN,
    TOO_MUCH
  }

  private final int depth;
  private final Set<JsonKind> kinds = EnumSet.noneOf(JsonKind.class);
  private final Map<String, JsonProfile> members = new LinkedHashMap<>();
  private final TextProfile texts = new TextProfile();
  private @Nullable JsonProfile elements;

  JsonProfile(int depth) {
    this.depth = depth;
  }

  void add(JsonElement value) {
    if (depth > DEEPEST || members.size() > MOST_KEYS) {
      kinds.add(JsonKind.TOO_MUCH);
    } else if (value.isJsonObject()) {
      kinds.add(JsonKind.OBJECT);
      value
          .getAsJsonObject()
          .asMap()
          .forEach(
              (key, member) ->
                  members.computeIfAbsent(key, first -> new JsonProfile(depth + 1)).add(member));
    } else if (value.isJsonArray()) {
      kinds.add(JsonKind.ARRAY);
      elements = elements == null ? new JsonProfile(depth + 1) : elements;
      value.getAsJsonArray().forEach(elements::add);
    } else if (value instanceof JsonPrimitive scalar) {
      kinds.add(
          scalar.isString()
              ? JsonKind.STRING
              : scalar.isNumber() ? JsonKind.NUMBER : JsonKind.BOOLEAN);
      texts.add(scalar.getAsString());
    }
  }

  FoundField.Content type() {
    if (kinds.equals(Set.of(JsonKind.OBJECT))
        && !members.isEmpty()
        && members.size() <= MOST_KEYS) {
      return new FoundField.Nested(
          members.entrySet().stream()
              .map(member -> new FoundField(member.getKey(), member.getValue().type()))
              .toList(),
          false);
    } else if (kinds.equals(Set.of(JsonKind.ARRAY))
        && elements != null
        && !elements.kinds.isEmpty()) {
      return FoundField.listOf(elements.type());
    } else if (!EnumSet.range(JsonKind.STRING, JsonKind.BOOLEAN).containsAll(kinds)) {
      return FoundField.JSON;
    } else if (kinds.equals(Set.of(JsonKind.BOOLEAN))) {
      return new FoundField.Plain(ColumnType.Scalar.BOOLEAN);
    } else if (kinds.equals(Set.of(JsonKind.NUMBER))) {
      return texts.ofNumbers();
    }
    return texts.ofStrings();
  }
}
