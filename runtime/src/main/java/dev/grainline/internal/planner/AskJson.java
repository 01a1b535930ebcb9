package dev.grainline.internal.planner;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a request from JSON. A key that means nothing is refused, since it may be a misspelt
 * filter.
 */
public final class AskJson {
  private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();
  private static final Map<String, Comparing> ONE_VALUE =
      Map.of(
          "is",
          Comparing.IN,
          "isNot",
          Comparing.NOT_IN,
          "lessThan",
          Comparing.LESS,
          "atMost",
          Comparing.AT_MOST,
          "greaterThan",
          Comparing.GREATER,
          "atLeast",
          Comparing.AT_LEAST,
          "like",
          Comparing.LIKE,
          "likeIgnoringCase",
          Comparing.LIKE_ANY_CASE,
          "contains",
          Comparing.CONTAINS);
  private static final List<String> FILTER_KEYS =
      Stream.concat(
              ONE_VALUE.keySet().stream(),
              Stream.of("name", "in", "notIn", "between", "isNull", "isNotNull", "anyOf", "allOf"))
          .sorted()
          .toList();

  private AskJson() {}

  public static Ask parse(String json) {
    Size.checkJson(json);
    JsonObject request =
        object(
            tree(json),
            "A request",
            List.of(
                "metrics",
                "by",
                "where",
                "having",
                "orderBy",
                "limit",
                "fillPeriods",
                "fromDetail",
                "paths"));
    Ask ask = Ask.of(texts(request, "metrics")).by(texts(request, "by"));
    for (Ask.Stage stage : List.of(Ask.Stage.WHERE, Ask.Stage.HAVING)) {
      for (JsonElement filter : items(request, Identifiers.lowerName(stage))) {
        ask = ask.filtered(stage, condition(filter));
      }
    }
    for (JsonElement item : items(request, "orderBy")) {
      JsonObject sort = object(item, "An item of orderBy", List.of("name", "descending"));
      ask = ask.ordered(new Ask.Sort(text(sort.get("name"), "name"), flag(sort, "descending")));
    }
    for (JsonElement item : items(request, "paths")) {
      JsonObject route = object(item, "An item of paths", List.of("dimension", "source", "path"));
      ask =
          ask.routed(
              new Ask.Route(
                  text(route.get("dimension"), "dimension"),
                  text(route.get("source"), "source"),
                  text(route.get("path"), "path"),
                  true));
    }
    if (request.has("limit")) {
      if (!request.get("limit").toString().matches("[0-9]{1,9}")) {
        throw wrong("limit", "a whole number of rows");
      }
      ask = ask.limited(request.get("limit").getAsInt());
    }
    ask = flag(request, "fillPeriods") ? ask.with(Ask.Option.FILL_PERIODS) : ask;
    return flag(request, "fromDetail") ? ask.with(Ask.Option.FROM_DETAIL) : ask;
  }

  private static @Nullable JsonElement tree(String json) {
    try {
      JsonElement tree = GSON.fromJson(json, JsonElement.class);
      if (tree != null && tree.isJsonObject()) {
        refuseRepeatedKeys(new JsonReader(new StringReader(json)));
      }
      return tree;
    } catch (JsonParseException | IOException e) {
      String place =
          String.valueOf(e.getMessage())
              .replaceFirst("(?s).*?( at line \\d+ column \\d+|$).*", "$1");
      throw Refusals.malformed("", "The request is not valid JSON" + place + ".");
    }
  }

  /** The parser keeps the last, which would drop a filter without a word. */
  private static void refuseRepeatedKeys(JsonReader reader) throws IOException {
    if (reader.peek() == JsonToken.BEGIN_OBJECT) {
      Set<String> keys = new HashSet<>();
      reader.beginObject();
      while (reader.hasNext()) {
        String key = reader.nextName();
        if (!keys.add(key)) {
          throw Refusals.malformed(key, "\"" + key + "\" is given twice. Keep one.");
        }
        refuseRepeatedKeys(reader);
      }
      reader.endObject();
    } else if (reader.peek() == JsonToken.BEGIN_ARRAY) {
      reader.beginArray();
      while (reader.hasNext()) {
        refuseRepeatedKeys(reader);
      }
      reader.endArray();
    } else {
      reader.skipValue();
    }
  }

  private static Condition<Object> condition(JsonElement json) {
    JsonObject filter = object(json, "A filter", FILTER_KEYS);
    List<Condition<Object>> parts =
        filter.keySet().stream()
            .filter(key -> !key.equals("name"))
            .map(key -> part(filter, key))
            .toList();
    if (parts.isEmpty()) {
      throw Refusals.malformed(
          "", "A filter tests nothing. Add a key such as \"is\" or \"atLeast\".");
    }
    return parts.size() == 1 ? parts.get(0) : new Condition.Junction<>(false, parts);
  }

  private static Condition<Object> part(JsonObject filter, String key) {
    if (key.endsWith("Of")) {
      return new Condition.Junction<>(
          key.equals("anyOf"), items(filter, key).stream().map(AskJson::condition).toList());
    }
    String name = text(filter.get("name"), "name");
    Comparing comparing = ONE_VALUE.get(key);
    if (comparing != null) {
      return new Condition.Test<>(name, comparing, List.of(value(filter.get(key), name)));
    }
    if (key.endsWith("Null")) {
      return new Condition.Test<>(
          name,
          flag(filter, key) == key.equals("isNull") ? Comparing.IS_NULL : Comparing.IS_NOT_NULL,
          List.of());
    }
    List<Object> values = items(filter, key).stream().map(item -> value(item, name)).toList();
    if (!key.equals("between")) {
      return new Condition.Test<>(name, key.equals("in") ? Comparing.IN : Comparing.NOT_IN, values);
    }
    if (values.size() != 2) {
      throw wrong(key, "a list of two values");
    }
    return new Condition.Junction<>(
        false,
        List.of(
            new Condition.Test<>(name, Comparing.AT_LEAST, values.subList(0, 1)),
            new Condition.Test<>(name, Comparing.AT_MOST, values.subList(1, 2))));
  }

  private static Object value(JsonElement json, String name) {
    if (!(json instanceof JsonPrimitive value)) {
      throw Refusals.badValue(
          name, "A value is text, a number or a boolean. For NULL, use isNull or isNotNull.");
    }
    return value.isBoolean()
        ? value.getAsBoolean()
        : value.isNumber() ? value.getAsNumber() : value.getAsString();
  }

  private static JsonObject object(@Nullable JsonElement json, String what, List<String> keys) {
    if (!(json instanceof JsonObject object)) {
      throw Refusals.malformed("", what + " is a JSON object.");
    }
    for (String key : object.keySet()) {
      if (!keys.contains(key)) {
        throw Refusals.malformed(
            key, what + " has no key \"" + key + "\"." + Suggestion.of(key, keys));
      }
    }
    return object;
  }

  private static List<JsonElement> items(JsonObject object, String key) {
    if (object.has(key) && !object.get(key).isJsonArray()) {
      throw wrong(key, "a list");
    }
    List<JsonElement> items = object.has(key) ? object.getAsJsonArray(key).asList() : List.of();
    Size.atMost(Size.VALUES, items.size(), "values in one list");
    return items;
  }

  private static List<String> texts(JsonObject object, String key) {
    return items(object, key).stream().map(item -> text(item, key)).toList();
  }

  private static String text(@Nullable JsonElement json, String key) {
    if (json instanceof JsonPrimitive value && value.isString()) {
      return value.getAsString();
    }
    throw wrong(key, "a name in quotes");
  }

  private static boolean flag(JsonObject object, String key) {
    if (object.has(key) && !(object.get(key) instanceof JsonPrimitive value && value.isBoolean())) {
      throw wrong(key, "true or false");
    }
    return object.has(key) && object.get(key).getAsBoolean();
  }

  private static RuntimeException wrong(String key, String wanted) {
    return Refusals.malformed(key, "\"" + key + "\" takes " + wanted + ".");
  }
}
