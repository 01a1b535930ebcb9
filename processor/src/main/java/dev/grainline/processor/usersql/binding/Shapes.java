package dev.grainline.processor.usersql.binding;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Locale;

/** What {@link StandIns} need to recognize in a syntax tree. */
final class Shapes {
  private Shapes() {}

  /** Two places in a tree may hold equal expressions. */
  @SuppressWarnings("ReferenceEquality")
  static boolean isSame(JsonElement element, Node node) {
    return element == node.json();
  }

  static boolean isCall(Node node) {
    return node.is("class", "FUNCTION") || node.is("class", "WINDOW");
  }

  static boolean isCalledAsAggregate(Node call) {
    return call.is("class", "FUNCTION")
        && (call.flag("distinct")
            || call.child("filter").isPresent()
            || !call.get("order_bys").items("orders").isEmpty());
  }

  /** Whether it joins a stand-in for JSON, whose result DuckDB would take for text. */
  static boolean joinsJson(Node call) {
    return call.function().equals("||")
        && call.list("children").stream()
            .flatMap(side -> side.list("case_checks").stream())
            .map(check -> check.get("then_expr"))
            .anyMatch(
                result -> result.is("class", "CAST") && isJsonOrUnknown(result.get("cast_type")));
  }

  private static boolean isJsonOrUnknown(Node type) {
    return type.tree().stream()
        .anyMatch(part -> part.is("id", "BIT") || part.text("name").equalsIgnoreCase("json"));
  }

  static boolean movesByInterval(Node call) {
    List<Node> sides = call.list("children");
    return call.function().matches("[-+]")
        && sides.size() == 2
        && sides.get(1).function().matches("to_(day|month|year)s");
  }

  /** Equal for expressions that may be the same, whatever their tables are called. */
  static String shape(Node expression) {
    return expression.tree().stream()
        .map(
            node ->
                node.text("type")
                    + node.function()
                    + node.text("value")
                    + node.texts("column_names").stream()
                        .reduce("", (table, column) -> column)
                        .toLowerCase(Locale.ROOT))
        .collect(joining(" "));
  }
}
