package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.DIFFERS;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;
import static dev.grainline.internal.sqltree.InfixOperator.MINUS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import java.math.BigDecimal;
import java.util.List;

/**
 * The conditions under which text breaks a rule about numbers, as it does if it is no number. They
 * work on its digits, because a cast to any of an engine's types would round.
 */
record NumberText(SqlDialect dialect, Expr value) {
  /** The operator is one of {@code <}, {@code <=}, {@code >} and {@code >=}. */
  Expr beyond(InfixOperator operator, BigDecimal bound) {
    Expr sign =
        new Expr.Case(
            List.of(
                new Expr.When(infix(digits(), EQUALS, text("")), raw(0)),
                new Expr.When(template("{} LIKE '-%'", value), raw(-1))),
            raw(1));
    if (bound.signum() == 0) {
      return ifNumber(infix(sign, operator, raw(0)));
    }
    // Of two negative numbers, the one with the greater digits is the smaller.
    InfixOperator bySize = bound.signum() > 0 ? operator : operator.mirrored();
    BigDecimal size = bound.abs().stripTrailingZeros();
    Expr whole = raw((long) size.precision() - size.scale());
    Expr significant = dialect.sortable(without(digits(), "0+$"), ColumnType.Scalar.TEXT);
    return ifNumber(
        new Expr.Case(
            List.of(
                new Expr.When(
                    infix(sign, DIFFERS, raw(bound.signum())),
                    raw(operator.isBelow() == bound.signum() > 0 ? "TRUE" : "FALSE")),
                new Expr.When(
                    infix(wholeDigits(), EQUALS, whole),
                    infix(significant, bySize, text(size.unscaledValue().toString())))),
            infix(wholeDigits(), bySize, whole)));
  }

  /** Counts as {@code BigDecimal} does, where zero has one digit. */
  Expr exceeds(int integer, int fraction) {
    Expr precision = call("GREATEST", call("LENGTH", digits()), raw(1));
    return ifNumber(
        or(
            List.of(
                infix(infix(precision, MINUS, scale()), GREATER, raw(integer)),
                infix(scale(), GREATER, raw(fraction)))));
  }

  private Expr ifNumber(Expr breach) {
    return when(dialect.matches(value, Regex.NUMBER), breach, isNotNull(value));
  }

  /** Without the point and the leading zeros. */
  private Expr digits() {
    return without(value, "^[+0.-]+|\\.|[eE].*");
  }

  private Expr scale() {
    Expr exponent = call("NULLIF", without(value, "^[^eE]+[eE]?"), text(""));
    return infix(
        call("LENGTH", without(value, "^[+-]?[0-9]*\\.?|[eE].*")),
        MINUS,
        cast(coalesce(exponent, text("0")), ColumnType.Scalar.LONG));
  }

  private Expr wholeDigits() {
    return infix(call("LENGTH", digits()), MINUS, scale());
  }

  private Expr without(Expr text, String regex) {
    return dialect.replace(text, new Regex(regex), "");
  }
}
