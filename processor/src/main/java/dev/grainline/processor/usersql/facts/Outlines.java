package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.usersql.binding.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which values an expression can have, and what having one of them says of others. */
final class Outlines {
  private static final Set<Family> PRINTED_ONE_WAY =
      Set.of(Family.TEXT, Family.WHOLE, Family.DATE, Family.UUID);

  private Outlines() {}

  static Outline ofConstant(Node constant, Family family) {
    if (family == Family.NULL) {
      return Outline.of(Marks.NULL);
    }
    // The tree gives a decimal without its scale.
    boolean exact =
        family == Family.TEXT
            || (family == Family.WHOLE && !constant.get("value").get("type").is("id", "DECIMAL"));
    return exact ? Outline.of(Marks.of(constant.constant())) : Outline.ANY;
  }

  /** Also tells the rows if different values stay different. */
  static Outline ofCast(Node node, Datum operand, Datum cast, Rows rows) {
    Family family = cast.family();
    boolean kept =
        family == operand.family()
            || (family == Family.TEXT && !node.get("child").is("class", "CONSTANT"));
    boolean lossless = kept && !node.flag("try_cast") && PRINTED_ONE_WAY.contains(operand.family());
    if (lossless) {
      rows.determine(
          Set.of(cast.id()),
          operand.id(),
          family == operand.family() || operand.family() != Family.DATE);
      if (rows.strata().isPresent(operand)) {
        rows.strata().neverNull(cast);
      }
    }
    if (family == Family.NULL || (lossless && family == operand.family())) {
      return operand.outline();
    }
    String constant = node.get("child").constant();
    if (family == Family.BOOLEAN && constant.matches("[tf]")) {
      return Outline.of(Marks.of(constant.equals("t")));
    }
    Set<Integer> ifTrue = operand.outline().pinnedBy(Marks.TRUE);
    return ifTrue.isEmpty()
        ? Outline.ANY
        : Outline.pinning(Map.of(Marks.TRUE, ifTrue, Marks.of("1"), ifTrue));
  }

  /** A test that comes out one way leaves one value for some others. */
  static Outline ofTest(Node node, List<Datum> operands) {
    return switch (node.text("type")) {
      case "OPERATOR_IS_NULL" -> pins(Set.of(operands.get(0).id()), Set.of());
      case "OPERATOR_IS_NOT_NULL" -> pins(Set.of(), Set.of(operands.get(0).id()));
      case "COMPARE_EQUAL", "COMPARE_NOT_DISTINCT_FROM", "COMPARE_IN" ->
          pins(equal(operands), Set.of());
      case "COMPARE_NOTEQUAL", "COMPARE_DISTINCT_FROM" -> pins(Set.of(), equal(operands));
      case "OPERATOR_NOT" -> pins(pinned(operands, Marks.FALSE), pinned(operands, Marks.TRUE));
      case "CONJUNCTION_AND" -> pins(pinned(operands, Marks.TRUE), Set.of());
      case "CONJUNCTION_OR" -> pins(Set.of(), pinned(operands, Marks.FALSE));
      default -> Outline.ANY;
    };
  }

  /**
   * Constants around one value keep different values different.
   *
   * @param skipsNull whether a NULL counts as an empty text
   */
  static Outline ofJoinedText(List<Datum> parts, Datum text, boolean skipsNull, Rows rows) {
    List<Datum> varying =
        parts.stream()
            .filter(part -> part.outline().constant().filter(Marks::isConstant).isEmpty())
            .toList();
    boolean present = varying.stream().allMatch(rows.strata()::isPresent);
    if (varying.size() == 1 && PRINTED_ONE_WAY.contains(varying.get(0).family())) {
      Family family = varying.get(0).family();
      boolean certain =
          text.family() == Family.TEXT
              && family != Family.DATE
              && (present || !skipsNull || family != Family.TEXT);
      rows.determine(Set.of(text.id()), varying.get(0).id(), certain);
    }
    if (present || skipsNull) {
      rows.strata().neverNull(text);
    }
    Outline first = parts.get(0).outline();
    Set<String> starts = Sets.union(first.constants(), first.prefixes());
    return starts.isEmpty() || starts.contains(Marks.NULL) || parts.get(0).family() != Family.TEXT
        ? Outline.ANY
        : new Outline(present || skipsNull ? Set.of() : Set.of(Marks.NULL), starts, Map.of());
  }

  private static Set<Integer> equal(List<Datum> sides) {
    if (sides.size() != 2 || sides.get(0).isConstant() == sides.get(1).isConstant()) {
      return Set.of();
    }
    Datum constant = sides.get(sides.get(0).isConstant() ? 0 : 1);
    Datum value = sides.get(sides.get(0).isConstant() ? 1 : 0);
    return value.family().isParsedToMatch(constant.family())
        ? Set.of()
        : Sets.union(
            Set.of(value.id()),
            constant.outline().constant().map(value.outline()::pinnedBy).orElse(Set.of()));
  }

  private static Set<Integer> pinned(List<Datum> tests, String mark) {
    return tests.stream().flatMap(test -> test.outline().pinnedBy(mark).stream()).collect(toSet());
  }

  private static Outline pins(Set<Integer> ifTrue, Set<Integer> ifFalse) {
    Map<String, Set<Integer>> pins =
        new HashMap<>(Map.of(Marks.TRUE, ifTrue, Marks.FALSE, ifFalse));
    pins.values().removeIf(Set::isEmpty);
    return Outline.pinning(pins);
  }
}
