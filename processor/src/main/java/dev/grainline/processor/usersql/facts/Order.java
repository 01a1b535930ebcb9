package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.usersql.binding.Node;
import java.util.List;

/** A condition that one value lies before another; if it is not strict, they may be equal. */
public record Order(Node lesser, Node greater, boolean strict) {
  public static List<Order> in(Node test) {
    return switch (test.text("type")) {
      case "COMPARE_LESSTHAN" -> List.of(new Order(test.get("left"), test.get("right"), true));
      case "COMPARE_LESSTHANOREQUALTO" ->
          List.of(new Order(test.get("left"), test.get("right"), false));
      case "COMPARE_GREATERTHAN" -> List.of(new Order(test.get("right"), test.get("left"), true));
      case "COMPARE_GREATERTHANOREQUALTO" ->
          List.of(new Order(test.get("right"), test.get("left"), false));
      case "COMPARE_BETWEEN" ->
          List.of(
              new Order(test.get("lower"), test.get("input"), false),
              new Order(test.get("input"), test.get("upper"), false));
      default -> List.of();
    };
  }
}
