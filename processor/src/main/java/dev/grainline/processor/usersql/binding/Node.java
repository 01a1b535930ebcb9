package dev.grainline.processor.usersql.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** A node of the syntax tree that DuckDB's {@code json_serialize_sql} gives. */
public record Node(JsonObject json) {

  /** The string, or "" if there is none. */
  public String text(String key) {
    JsonElement value = json.get(key);
    return value != null && value.isJsonPrimitive() ? value.getAsString() : "";
  }

  public boolean is(String key, String value) {
    return text(key).equals(value);
  }

  public boolean flag(String key) {
    return is(key, "true");
  }

  public Optional<Node> child(String key) {
    return json.get(key) instanceof JsonObject object
        ? Optional.of(new Node(object))
        : Optional.empty();
  }

  public Node get(String key) {
    return child(key).orElseThrow();
  }

  public List<JsonElement> items(String key) {
    return json.get(key) instanceof JsonArray array ? array.asList() : List.of();
  }

  public List<Node> list(String key) {
    return items(key).stream().map(item -> new Node(item.getAsJsonObject())).toList();
  }

  public List<String> texts(String key) {
    return items(key).stream().map(JsonElement::getAsString).toList();
  }

  /** The offset in UTF-8 bytes, or -1. */
  public int position() {
    String location = text("query_location");
    return location.isEmpty() || location.length() > 9 ? -1 : Integer.parseInt(location);
  }

  public String function() {
    return text("function_name").toLowerCase(Locale.ROOT);
  }

  /** The value of a constant, else "". */
  public String constant() {
    return is("class", "CONSTANT") ? get("value").text("value") : "";
  }

  public Node withoutCasts() {
    return is("class", "CAST") ? get("child").withoutCasts() : this;
  }

  /** Equal for nodes that do the same to their operands. */
  public String signature() {
    StringBuilder signature = new StringBuilder();
    json.asMap()
        .forEach(
            (property, value) -> {
              boolean describes =
                  value.isJsonPrimitive()
                      || property.equals("value")
                      || property.equals("cast_type");
              if (describes && !property.equals("alias") && !property.equals("query_location")) {
                signature.append(value);
              }
            });
    // The names of named arguments and struct fields are their aliases.
    operands().forEach(operand -> signature.append(operand.text("alias")).append(','));
    return signature.toString();
  }

  /** The nearest expressions below this one, outside subqueries. */
  public List<Node> operands() {
    List<Node> found = new ArrayList<>();
    json.entrySet().stream()
        .filter(entry -> !entry.getKey().equals("subquery"))
        .forEach(entry -> collect(entry.getValue(), found));
    return found;
  }

  /** Whether this expression or one below it, outside subqueries, passes the test. */
  public boolean contains(Predicate<Node> test) {
    return test.test(this) || operands().stream().anyMatch(operand -> operand.contains(test));
  }

  /** This node and all below it, of every kind. */
  public List<Node> tree() {
    List<Node> found = new ArrayList<>();
    Deque<JsonElement> open = new ArrayDeque<>(List.of(json));
    while (!open.isEmpty()) {
      JsonElement element = open.pop();
      if (element instanceof JsonObject object) {
        found.add(new Node(object));
        open.addAll(object.asMap().values());
      } else if (element instanceof JsonArray array) {
        open.addAll(array.asList());
      }
    }
    return found;
  }

  private static void collect(JsonElement element, List<Node> found) {
    if (element instanceof JsonObject object) {
      if (object.has("class")) {
        found.add(new Node(object));
      } else {
        object.asMap().values().forEach(value -> collect(value, found));
      }
    } else if (element instanceof JsonArray array) {
      array.forEach(item -> collect(item, found));
    }
  }
}
