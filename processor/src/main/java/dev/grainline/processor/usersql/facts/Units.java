package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Objection;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Clash;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The unit of an expression, from those of its operands. What is not listed keeps theirs, and may
 * have converted it.
 */
record Units(Analysis analysis, Rows rows) {
  private static final Set<String> ADDING =
      Set.of("+", "-", "add", "subtract", "greatest", "least", "%", "mod");
  private static final Set<String> KEEPING =
      Set.of(
          "abs",
          "round",
          "round_even",
          "trunc",
          "floor",
          "ceil",
          "ceiling",
          "nullif",
          "unnest",
          "lag",
          "lead",
          "first_value",
          "last_value",
          "nth_value");

  /** Takes only those operands that the walk has passed, and no aggregate. */
  Datum of(Node node, Datum result, Function<Node, Optional<Datum>> visited) {
    boolean isChoice = node.is("class", "CASE");
    List<Node> nodes =
        isChoice
            ? Choices.results(node)
            : node.is("class", "WINDOW") ? node.list("children") : node.operands();
    List<Datum> operands =
        nodes.stream().flatMap(operand -> visited.apply(operand).stream()).toList();
    List<Denomination> units = operands.stream().map(Datum::unit).toList();
    if (units.stream().allMatch(Denomination::isNone)) {
      return result;
    }
    if (node.is("class", "COMPARISON")
        || node.is("class", "BETWEEN")
        || node.text("type").matches("COMPARE_(NOT_)?IN")) {
      return compared(node, result, units);
    }
    String name = node.function();
    if (!result.family().mayBeNumber()
        || name.equals("sign")
        || node.text("type").matches("OPERATOR_(NOT|IS_.*)")) {
      return result;
    }
    if (isChoice || node.is("type", "OPERATOR_COALESCE") || name.matches("if|ifnull")) {
      return result.with(Denomination.common(rows, units, Clash.Meeting.CHOSEN));
    }
    if (node.is("class", "CAST") || KEEPING.contains(name)) {
      return result.with(units.get(0));
    }
    if (operands.size() == 2 && name.matches("\\*|multiply|/|//|divide|div")) {
      Datum factor = operands.get(units.get(0).isNone() ? 0 : 1);
      return result.with(
          units
              .get(0)
              .in(rows)
              .times(
                  units.get(1).in(rows),
                  !name.matches("\\*|multiply"),
                  factor.family() == Family.WHOLE && !factor.isConstant(),
                  rows));
    }
    Denomination common = Denomination.common(rows, units, Clash.Meeting.ADDED);
    return result.with(ADDING.contains(name) ? common : common.asScaled());
  }

  /** A comparison has no unit, so its clash travels as a doubt. */
  Datum compared(Node node, Datum result, List<Denomination> units) {
    Denomination common = Denomination.common(rows, units, Clash.Meeting.ADDED);
    Clash clash = common.clash();
    return clash == null || common.scaled()
        ? result
        : result.with(
            result
                .trace()
                .noting(
                    analysis.note(
                        new Doubt(
                            "comparison",
                            List.of(new Objection(Objection.Ground.MIXED_UNITS, clash.cause())),
                            false,
                            analysis.at(node)))));
  }
}
