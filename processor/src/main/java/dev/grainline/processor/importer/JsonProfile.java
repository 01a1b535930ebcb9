package dev.grainline.processor.importer;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.grainline.processor.model.ColumnType;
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

  private enum Kind {
    OBJECT,
    ARRAY,
    STRING,
    NUMBER,
    BOOLEAN,
    TOO_MUCH
  }

  private final int depth;
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Map<String, JsonProfile> members = new LinkedHashMap<>();
  private final TextProfile texts = new TextProfile();
  private @Nullable JsonProfile elements;

  JsonProfile(int depth) {
    this.depth = depth;
  }

  void add(JsonElement value) {
    if (depth > DEEPEST || members.size() > MOST_KEYS) {
      kinds.add(Kind.TOO_MUCH);
    } else if (value.isJsonObject()) {
      kinds.add(Kind.OBJECT);
      value
          .getAsJsonObject()
          .asMap()
          .forEach(
              (key, member) ->
                  members.computeIfAbsent(key, first -> new JsonProfile(depth + 1)).add(member));
    } else if (value.isJsonArray()) {
      kinds.add(Kind.ARRAY);
      elements = elements == null ? new JsonProfile(depth + 1) : elements;
      value.getAsJsonArray().forEach(elements::add);
    } else if (value instanceof JsonPrimitive scalar) {
      kinds.add(scalar.isString() ? Kind.STRING : scalar.isNumber() ? Kind.NUMBER : Kind.BOOLEAN);
      texts.add(scalar.getAsString());
    }
  }

  Field.Type type() {
    if (kinds.equals(Set.of(Kind.OBJECT)) && !members.isEmpty() && members.size() <= MOST_KEYS) {
      return new Field.Nested(
          members.entrySet().stream()
              .map(member -> new Field(member.getKey(), member.getValue().type()))
              .toList(),
          false);
    } else if (kinds.equals(Set.of(Kind.ARRAY)) && elements != null && !elements.kinds.isEmpty()) {
      return Field.listOf(elements.type());
    } else if (!EnumSet.range(Kind.STRING, Kind.BOOLEAN).containsAll(kinds)) {
      return Field.JSON;
    } else if (kinds.equals(Set.of(Kind.BOOLEAN))) {
      return new Field.Plain(ColumnType.Scalar.BOOLEAN);
    } else if (kinds.equals(Set.of(Kind.NUMBER))) {
      return texts.ofNumbers();
    }
    return texts.ofStrings();
  }
}
