package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.usersql.binding.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How the result of an operator or a function adds up. One that is not listed keeps the worst. */
final class Arithmetic {
  private static final Set<String> CLASSIFYING = Set.of("sign", "%", "mod");
  private static final Set<String> DURATIONS =
      Set.of("date_diff", "datediff", "date_sub", "datesub", "age");

  private final Expressions expressions;

  Arithmetic(Expressions expressions) {
    this.expressions = expressions;
  }

  Amount of(Node call, List<Datum> operands, Datum result) {
    String name = call.function();
    List<Amount> amounts = Datum.amounts(operands);
    if (result.isConstant()) {
      return result.amount();
    }
    if (CLASSIFYING.contains(name)) {
      return Amount.joint(amounts).as(Additivity.FLAG);
    }
    boolean ofNumbers = operands.stream().allMatch(operand -> operand.family().mayBeNumber());
    if (DURATIONS.contains(name) || (name.matches("[+-]") && !ofNumbers)) {
      return Amount.joint(amounts).as(Additivity.QUANTITY);
    }
    if (operands.size() != 2) {
      return result.amount();
    }
    Datum left = operands.get(0);
    Datum right = operands.get(1);
    return switch (name) {
      case "+", "add" -> Amount.sum(amounts);
      case "-", "subtract" ->
          isChange(left, right) ? ofRow(Additivity.QUANTITY) : Amount.sum(amounts);
      case "*", "multiply" ->
          unlessUnrelated(Amount.product(left.amount(), right.amount()), left, right);
      case "/", "//", "divide", "div" -> quotient(call, left, right);
      // The second only says when there is no value, or how it is rounded.
      case "nullif", "round", "trunc" ->
          right.isConstant() || left.isConstant() ? result.amount() : left.amount().doubted();
      default -> result.amount();
    };
  }

  /** For a value that says which case a row is; its sum counts rows. */
  Amount ofRow(Additivity additivity) {
    return Amount.at(Set.of(expressions.rows().row()), "row", additivity);
  }

  /** Changes from row to row add up, though the values may not. */
  private static boolean isChange(Datum value, Datum earlier) {
    return earlier
        .trace()
        .formula()
        .matches(
            "(?s)(OPERATOR_COALESCE\\()?lag\\(" + Pattern.quote(value.trace().formula()) + ",.*");
  }

  private Amount quotient(Node call, Datum numerator, Datum denominator) {
    if (denominator.isConstant()) {
      return numerator.amount();
    }
    if (isEqualShare(numerator, denominator)) {
      return ofRow(Additivity.QUANTITY);
    }
    List<Home> homes = Amount.joint(List.of(numerator.amount(), denominator.amount())).homes();
    // Dividing by a coarser value, such as a rate or a total, keeps a sum meaningful.
    if (isCoarser(numerator, denominator) && !isFactor(call.operands().get(1), denominator)) {
      boolean ofTotals = denominator.amount().additivity() == Additivity.TOTAL;
      return new Amount(
          homes,
          ofTotals ? Additivity.RATIO_OF_TOTALS : Additivity.RATIO,
          call.function().equals("/"));
    }
    // The shares of one whole add up, but those of different wholes do not.
    if (denominator.amount().additivity() == Additivity.TOTAL
        && !place(denominator).isEmpty()
        && !numerator.lineage().isEmpty()
        && denominator.lineage().containsAll(numerator.lineage())) {
      return new Amount(homes, Additivity.RATIO, false);
    }
    Amount amount = numerator.amount();
    return unlessUnrelated(
        new Amount(homes, amount.additivity(), amount.additivity().addsUp()),
        numerator,
        denominator);
  }

  /** After a join of many with many, neither operand weighs the other, and both repeat. */
  private Amount unlessUnrelated(Amount result, Datum left, Datum right) {
    boolean related =
        left.isConstant() || right.isConstant() || isCoarser(left, right) || isCoarser(right, left);
    return related
        ? result
        : result.alsoAt(Amount.sum(List.of(left.amount(), right.amount())).doubted().homes());
  }

  /** Whether the first value is one for each of the second. */
  private boolean isCoarser(Datum value, Datum other) {
    return expressions.ungrouped().determines(place(other), place(value));
  }

  /** What is chosen among constants, or looks like 1 + rate or a power, is no amount. */
  private boolean isFactor(Node divisor, Datum value) {
    return value.amount().additivity() == Additivity.FLAG
        || divisor.function().matches("pow|power|exp|\\^|\\*\\*")
        || (divisor.function().matches("[+-]")
            && divisor.operands().get(0).withoutCasts().constant().equals("1"));
  }

  /** A value divided by the number of its copies. */
  private boolean isEqualShare(Datum numerator, Datum divisor) {
    String formula = divisor.trace().formula();
    Set<String> copying = new HashSet<>(Trace.of("", expressions.columns()).tables());
    copying.removeAll(numerator.trace().tables());
    Rows rows = expressions.rows();
    return formula.matches("(?s)count(_star)?\\([^()]*\\)\\[.*")
        && copying.stream().anyMatch(formula.substring(formula.indexOf('['))::contains)
        && numerator.amount().additivity().addsUp()
        && rows.repeated(divisor).stream().anyMatch(home -> home.how() == Repetition.COPY)
        && rows.determines(place(numerator), place(divisor))
        && numerator.amount().homes().stream()
            .allMatch(home -> rows.determines(place(divisor), home.ids()));
  }

  /** All that tells the value's rows apart. */
  private static Set<Integer> place(Datum value) {
    List<Home> homes = value.amount().homes();
    return homes.stream().anyMatch(home -> home.how() == Repetition.COPY)
        ? value.amount().identity()
        : homes.stream().flatMap(home -> home.ids().stream()).collect(toSet());
  }
}
