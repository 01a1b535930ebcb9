package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Levels;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Strata;
import dev.grainline.processor.usersql.binding.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Evaluates an expression at one level of subtotals, as far as the {@link Marks} there tell. */
record Markings(Node node, List<Datum> operands, Strata strata) {
  String at(Map<Integer, String> level) {
    List<String> marks =
        operands.stream()
            .map(
                operand ->
                    operand
                        .outline()
                        .constant()
                        .orElse(operand.isConstant() ? Marks.ANY : Levels.at(level, operand.id())))
            .toList();
    return switch (node.is("class", "FUNCTION") ? node.function() : node.text("type")) {
      case "OPERATOR_CAST" -> marks.get(0);
      case "OPERATOR_IS_NULL" -> isNull(marks.get(0));
      case "OPERATOR_IS_NOT_NULL" -> not(isNull(marks.get(0)));
      case "OPERATOR_NOT" -> not(truth(marks.get(0)));
      case "CONJUNCTION_AND" -> not(any(marks.stream().map(mark -> not(truth(mark))).toList()));
      case "CONJUNCTION_OR" -> any(marks.stream().map(Markings::truth).toList());
      case "COMPARE_EQUAL", "COMPARE_IN" -> among(marks);
      case "COMPARE_NOTEQUAL", "COMPARE_NOT_IN" -> not(among(marks));
      case "COMPARE_NOT_DISTINCT_FROM" -> same(marks);
      case "COMPARE_DISTINCT_FROM" -> not(same(marks));
      case "COMPARE_LESSTHAN" -> ofNumbers(marks, (left, right) -> Marks.of(left < right));
      case "COMPARE_GREATERTHAN" -> ofNumbers(marks, (left, right) -> Marks.of(left > right));
      case "COMPARE_LESSTHANOREQUALTO" ->
          ofNumbers(marks, (left, right) -> Marks.of(left <= right));
      case "COMPARE_GREATERTHANOREQUALTO" ->
          ofNumbers(marks, (left, right) -> Marks.of(left >= right));
      case "+" -> ofNumbers(marks, (left, right) -> Marks.of(Long.toString(left + right)));
      case "COMPARE_BETWEEN", "~~", "!~~", "~~*" ->
          marks.get(0).equals(Marks.NULL) ? Marks.NULL : Marks.ANY;
      case "OPERATOR_COALESCE" ->
          marks.stream().filter(mark -> !mark.equals(Marks.NULL)).findFirst().orElse(Marks.NULL);
      case "CASE_EXPR" -> chosen(marks);
      default -> Marks.ANY;
    };
  }

  private String among(List<String> marks) {
    return any(marks.stream().skip(1).map(other -> equal(marks.get(0), other)).toList());
  }

  private String same(List<String> marks) {
    return marks.contains(Marks.NULL)
        ? isNull(marks.get(marks.get(0).equals(Marks.NULL) ? 1 : 0))
        : among(marks);
  }

  private String equal(String one, String other) {
    if (one.equals(Marks.NULL) || other.equals(Marks.NULL)) {
      return Marks.NULL;
    }
    if (Marks.isConstant(one) && Marks.isConstant(other)) {
      boolean comparable =
          one.equals(other) || operands.stream().map(Datum::family).distinct().count() == 1;
      return comparable ? Marks.of(one.equals(other)) : Marks.ANY;
    }
    String constant = Marks.isConstant(one) ? one : other;
    boolean labelAndData =
        Marks.isConstant(constant)
            && (one.equals(Marks.ORDINARY) || other.equals(Marks.ORDINARY))
            && strata.hasMark(Datum.ids(operands), constant);
    return labelAndData ? Marks.FALSE : Marks.ANY;
  }

  private static String chosen(List<String> marks) {
    for (int i = 0; i + 1 < marks.size(); i += 2) {
      String condition = truth(marks.get(i));
      if (condition.equals(Marks.TRUE) || condition.equals(Marks.ANY)) {
        return condition.equals(Marks.TRUE) ? marks.get(i + 1) : Marks.ANY;
      }
    }
    return marks.get(marks.size() - 1);
  }

  private static String ofNumbers(List<String> marks, BiFunction<Long, Long, String> operator) {
    if (marks.contains(Marks.NULL)) {
      return Marks.NULL;
    }
    return marks.size() == 2 && marks.stream().allMatch(mark -> mark.matches("=-?[0-9]{1,15}"))
        ? operator.apply(
            Long.valueOf(Marks.text(marks.get(0))), Long.valueOf(Marks.text(marks.get(1))))
        : Marks.ANY;
  }

  private static String isNull(String mark) {
    return mark.equals(Marks.ANY) ? Marks.ANY : Marks.of(mark.equals(Marks.NULL));
  }

  private static String truth(String mark) {
    return Set.of(Marks.TRUE, Marks.FALSE, Marks.NULL).contains(mark) ? mark : Marks.ANY;
  }

  private static String not(String truth) {
    return truth.equals(Marks.TRUE) ? Marks.FALSE : truth.equals(Marks.FALSE) ? Marks.TRUE : truth;
  }

  private static String any(List<String> truths) {
    return Stream.of(Marks.TRUE, Marks.ANY, Marks.NULL)
        .filter(truths::contains)
        .findFirst()
        .orElse(Marks.FALSE);
  }
}
