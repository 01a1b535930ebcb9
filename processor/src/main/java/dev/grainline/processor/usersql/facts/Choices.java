package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What is known of a CASE, which passes on one of its results as it is. */
final class Choices {
  private final Expressions expressions;

  Choices(Expressions expressions) {
    this.expressions = expressions;
  }

  static List<Node> results(Node choice) {
    return Stream.concat(
            choice.list("case_checks").stream().map(check -> check.get("then_expr")),
            Stream.of(choice.get("else_expr")))
        .toList();
  }

  Datum refine(Node node, Datum choice) {
    List<Node> conditions =
        node.list("case_checks").stream().map(check -> check.get("when_expr")).toList();
    List<Datum> results = expressions.of(results(node));
    Set<Integer> deciding = Datum.ids(expressions.of(conditions));
    List<Amount> amounts = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      Optional<Node> condition =
          i < conditions.size() ? Optional.of(conditions.get(i)) : Optional.empty();
      Amount amount = results.get(i).amount();
      amounts.add(
          amount.withHomes(
              amount.homes().stream().map(home -> chosen(home, deciding, condition)).toList()));
    }
    Amount amount = Amount.sum(amounts);
    return choice
        .with(amount.isConstant() ? new Arithmetic(expressions).ofRow(Additivity.FLAG) : amount)
        .with(results.stream().map(Datum::span).reduce(Span::or).orElseThrow())
        .with(outline(conditions, results, choice.family()));
  }

  /** A finer value chooses among the copies. It leaves one only if the condition is known to. */
  private Home chosen(Home home, Set<Integer> deciding, Optional<Node> condition) {
    Rows rows = expressions.rows();
    if (rows.determines(home.ids(), deciding)) {
      return home;
    }
    if (condition.isEmpty()) {
      return home.doubted();
    }
    Set<Integer> same =
        new HashSet<>(
            Conditions.passing(List.of(condition.get()), expressions).following(home.ids()));
    same.removeAll(rows.following(home.ids()));
    return home.doubted().with(same.contains(rows.row()) ? Set.of(rows.row()) : same);
  }

  private Outline outline(List<Node> conditions, List<Datum> results, Family family) {
    if (results.stream()
        .anyMatch(result -> result.family() != family && result.family() != Family.NULL)) {
      return Outline.ANY;
    }
    Map<String, Set<Integer>> pins = new HashMap<>();
    for (int i = 0; i < results.size(); i++) {
      Outline own = results.get(i).outline();
      boolean alone = results.stream().filter(other -> !own.excludes(other.outline())).count() == 1;
      boolean otherwise = i == conditions.size();
      Set<Integer> pinned =
          expressions
              .of(conditions.get(otherwise ? i - 1 : i))
              .outline()
              .pinnedBy(otherwise ? Marks.FALSE : Marks.TRUE);
      own.constant()
          .filter(mark -> alone && !pinned.isEmpty())
          .ifPresent(mark -> pins.put(mark, pinned));
    }
    return results.stream().map(Datum::outline).reduce(Outline::or).orElseThrow().withPins(pins);
  }
}
