package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.in;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/**
 * The SQL of filters.
 *
 * @param subjects what each name stands for
 */
record FilterSql(Periods periods, Function<String, Subject> subjects) {
  private static final String ESCAPE = "!";

  record Subject(Expr value, ColumnType type) {}

  Expr of(Condition<Literal> condition) {
    if (condition instanceof Condition.Junction<Literal> junction) {
      List<Expr> parts = junction.parts().stream().map(this::of).toList();
      return junction.any() ? or(parts) : and(parts);
    }
    Condition.Test<Literal> test = (Condition.Test<Literal>) condition;
    Subject subject = subjects.apply(test.name());
    Expr value = subject.value();
    List<Expr> given =
        test.values().stream()
            .map(
                literal ->
                    given(
                        test.name().equals(Days.DAY)
                            ? periods.start(LocalDate.parse(literal.text()), subject.type())
                            : literal))
            .toList();
    Function<InfixOperator, Expr> compared =
        operator ->
            infix(periods.dialect().sortable(value, subject.type()), operator, given.get(0));
    return switch (test.comparing()) {
      case IN -> given.isEmpty() ? raw("FALSE") : in(value, given);
      case NOT_IN ->
          given.isEmpty() ? raw("TRUE") : or(List.of(not(in(value, given)), isNull(value)));
      case LESS -> compared.apply(InfixOperator.LESS);
      case AT_MOST -> compared.apply(InfixOperator.AT_MOST);
      case GREATER -> compared.apply(InfixOperator.GREATER);
      case AT_LEAST -> compared.apply(InfixOperator.AT_LEAST);
      case IS_NULL -> isNull(value);
      case IS_NOT_NULL -> isNotNull(value);
      case LIKE -> like(value, pattern(test));
      case LIKE_ANY_CASE ->
          like(periods.dialect().lower(value), periods.dialect().lower(pattern(test)));
      case CONTAINS -> infix(call("STRPOS", value, given.get(0)), InfixOperator.GREATER, raw(0));
    };
  }

  Expr given(Literal literal) {
    return new Hole.Given(literal, periods.dialect().literal(literal));
  }

  /**
   * Engines differ on the backslash, so we name an escape, and keep the user's text from being one.
   */
  private Expr pattern(Condition.Test<Literal> test) {
    return given(
        new Literal(
            ColumnType.Scalar.TEXT, test.values().get(0).text().replace(ESCAPE, ESCAPE + ESCAPE)));
  }

  private static Expr like(Expr value, Expr pattern) {
    return template("{} LIKE {} ESCAPE {}", value, pattern, text(ESCAPE));
  }
}
