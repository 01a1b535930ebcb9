package dev.grainline.processor.sql;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Learns from a condition that all remaining rows meet. */
final class Conditions {
  private Conditions() {}

  static void apply(Node condition, Expressions expressions, Scope.Input input) {
    expressions.of(condition);
    List<Node> parts = conjuncts(condition);
    Rows rows = input.rows();
    for (Node part : parts) {
      if (part.is("type", "COMPARE_EQUAL") || part.is("type", "COMPARE_NOT_DISTINCT_FROM")) {
        equate(rows, expressions.of(part.get("left")), expressions.of(part.get("right")));
      } else if (part.is("type", "OPERATOR_IS_NULL")) {
        rows.determine(Set.of(), expressions.of(part.operands().get(0)).id());
      }
    }
    input.versions().forEach(versions -> pickVersion(versions, parts, expressions, rows));
  }

  static void equate(Rows rows, Datum left, Datum right) {
    boolean exact = left.family().comparesExactlyWith(right.family());
    rows.determine(Set.of(left.id()), right.id(), exact);
    rows.determine(Set.of(right.id()), left.id(), exact);
  }

  /** {@code t >= valid_from AND t < valid_to} leaves one version per key and time. */
  private static void pickVersion(
      Scope.Versions versions, List<Node> parts, Expressions expressions, Rows rows) {
    for (Node part : parts) {
      boolean after =
          part.is("type", "COMPARE_GREATERTHANOREQUALTO")
              && expressions.of(part.get("right")).id() == versions.from();
      boolean before =
          part.is("type", "COMPARE_LESSTHANOREQUALTO")
              && expressions.of(part.get("left")).id() == versions.from();
      if (!after && !before) {
        continue;
      }
      int time = expressions.of(part.get(after ? "left" : "right")).id();
      if (parts.stream().anyMatch(other -> endsAfter(other, time, versions.to(), expressions))) {
        Set<Integer> by = new HashSet<>(versions.key());
        by.add(time);
        rows.determine(by, versions.row());
      }
    }
  }

  private static boolean endsAfter(Node part, int time, int validTo, Expressions expressions) {
    if (part.is("type", "CONJUNCTION_OR")) {
      return part.operands().stream()
          .allMatch(option -> endsAfter(option, time, validTo, expressions));
    }
    if (part.is("type", "OPERATOR_IS_NULL")) {
      return expressions.of(part.operands().get(0)).id() == validTo;
    }
    boolean less = part.is("type", "COMPARE_LESSTHAN");
    if (!less && !part.is("type", "COMPARE_GREATERTHAN")) {
      return false;
    }
    Node end = part.get(less ? "right" : "left");
    Node bare = end.is("type", "OPERATOR_COALESCE") ? end.operands().get(0) : end;
    return expressions.of(part.get(less ? "left" : "right")).id() == time
        && expressions.of(bare).id() == validTo;
  }

  private static List<Node> conjuncts(Node condition) {
    return condition.is("type", "CONJUNCTION_AND")
        ? condition.operands().stream().flatMap(operand -> conjuncts(operand).stream()).toList()
        : List.of(condition);
  }
}
