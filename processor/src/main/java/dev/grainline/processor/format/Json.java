package dev.grainline.processor.format;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import dev.grainline.processor.model.ColumnType;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.function.Supplier;

/** The JSON form of the resolved model. */
final class Json {
  private static final Gson GSON =
      new GsonBuilder()
          .disableHtmlEscaping()
          .registerTypeHierarchyAdapter(ColumnType.class, new TypeTags())
          .create();
  private static final Gson PRETTY = GSON.newBuilder().setPrettyPrinting().create();

  private Json() {}

  static String pretty(Record content) {
    return write(PRETTY, content) + "\n";
  }

  /** As {@link JsonElement#toString} prints it. */
  static String compact(Record content) {
    return write(GSON, content);
  }

  private static String write(Gson gson, Record content) {
    // Gson's own buffer takes a lock for every token.
    StringBuilder json = new StringBuilder();
    gson.toJson(content, json);
    return json.toString();
  }

  /** Empty if the text is no such record. */
  static <T> Optional<T> parse(String json, Class<T> type) {
    return attempt(() -> GSON.fromJson(json, type));
  }

  static <T> Optional<T> parse(JsonElement json, Class<T> type) {
    return attempt(() -> GSON.fromJson(json, type));
  }

  private static <T> Optional<T> attempt(Supplier<T> reading) {
    try {
      return Optional.ofNullable(reading.get());
    } catch (RuntimeException e) {
      // Gson has no narrower exception for a constructor that refuses its arguments.
      return Optional.empty();
    }
  }

  private static final class TypeTags
      implements JsonSerializer<ColumnType>, JsonDeserializer<ColumnType> {
    private static final Gson PLAIN = new Gson();

    @Override
    public JsonElement serialize(ColumnType type, Type declared, JsonSerializationContext context) {
      if (type instanceof ColumnType.ListOf list) {
        JsonObject json = new JsonObject();
        json.add("element", serialize(list.element(), declared, context));
        return json;
      }
      return PLAIN.toJsonTree(type);
    }

    @Override
    public ColumnType deserialize(
        JsonElement json, Type declared, JsonDeserializationContext context) {
      if (!(json instanceof JsonObject fields)) {
        return ColumnType.Scalar.valueOf(json.getAsString());
      }
      if (fields.has("element")) {
        return new ColumnType.ListOf(deserialize(fields.get("element"), declared, context));
      }
      Class<? extends ColumnType> type =
          fields.has("precision")
              ? ColumnType.Decimal.class
              : fields.has("constants") ? ColumnType.Enumerated.class : ColumnType.Document.class;
      return PLAIN.fromJson(json, type);
    }
  }
}
