package dev.grainline.processor.format;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Reads and writes the stored forms, and nothing else. */
final class Json {
  private static final Gson GSON =
      new GsonBuilder().disableHtmlEscaping().setStrictness(Strictness.STRICT).create();

  private Json() {}

  /** As {@link JsonElement#toString} prints it. */
  static String compact(StoredForm content) {
    // Gson's own buffer takes a lock for every token.
    StringBuilder json = new StringBuilder();
    GSON.toJson(content, json);
    return json.toString();
  }

  /**
   * A line for each field, and for each item of a field. Git merges two changed lines only if an
   * unchanged one parts them, as the brackets of a field do.
   */
  static String lines(StoredForm content) {
    StringJoiner fields = new StringJoiner(",\n", "{\n", "\n}\n");
    GSON.toJsonTree(content)
        .getAsJsonObject()
        .asMap()
        .forEach((name, value) -> fields.add("  \"" + name + "\": " + lines(value)));
    return fields.toString();
  }

  private static String lines(JsonElement value) {
    if (value instanceof JsonArray items && !items.isEmpty()) {
      return items.asList().stream()
          .map(JsonElement::toString)
          .collect(joining(",\n    ", "[\n    ", "\n  ]"));
    }
    if (value instanceof JsonObject items && !items.isEmpty()) {
      return items.entrySet().stream()
          .map(item -> new JsonPrimitive(item.getKey()) + ": " + item.getValue())
          .collect(joining(",\n    ", "{\n    ", "\n  }"));
    }
    return value.toString();
  }

  /** Empty if the text is not JSON. */
  static Optional<JsonElement> tree(String text) {
    return attempt(() -> GSON.fromJson(text, JsonElement.class));
  }

  /** Empty if the JSON is no such record. */
  static <T extends StoredForm> Optional<T> parse(JsonElement json, Class<T> type) {
    return attempt(() -> GSON.fromJson(json, type));
  }

  static <T> Optional<T> attempt(Supplier<T> reading) {
    try {
      return Optional.ofNullable(reading.get());
    } catch (RuntimeException e) {
      // Gson has no narrower exception for a constructor that refuses its arguments.
      return Optional.empty();
    }
  }
}
