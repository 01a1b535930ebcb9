package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exact number, kept as a quotient so that it is rounded once, at the end.
 *
 * @param below null for 1
 */
public record Fraction(Scaled above, @Nullable Scaled below) {
  /** Past this, a power of ten would leave too few of a decimal's digits. */
  private static final int MOST_MULTIPLIED = 9;

  /** A number with so many digits after the point. */
  public record Scaled(Expr value, int scale) {
    Scaled times(@Nullable Scaled other) {
      return other == null
          ? this
          : new Scaled(infix(wide(), InfixOperator.TIMES, other.value), scale + other.scale);
    }

    /** A product has the type of its factors, which may be too narrow for it. */
    private Expr wide() {
      return value instanceof Expr.Infix infix && infix.operator() == InfixOperator.TIMES
          ? value
          : cast(value, decimal(scale));
    }
  }

  public static Fraction of(Expr value, int scale) {
    return new Fraction(new Scaled(value, scale), null);
  }

  /** The operator is one of {@code + - * /}. */
  public Fraction with(char operator, Fraction other) {
    if (operator == '*') {
      return new Fraction(above.times(other.above), product(below, other.below));
    }
    if (operator == '/') {
      // What was below moves up, where a zero would no longer make the whole NULL.
      Scaled turned =
          other.below == null
              ? null
              : new Scaled(call("NULLIF", other.below.value, raw(0)), other.below.scale);
      return new Fraction(above.times(turned), other.above.times(below));
    }
    Scaled left = above.times(other.below);
    Scaled right = other.above.times(below);
    return new Fraction(
        new Scaled(
            infix(
                left.value,
                operator == '+' ? InfixOperator.PLUS : InfixOperator.MINUS,
                right.value),
            Math.max(left.scale, right.scale)),
        product(below, other.below));
  }

  /** The most digits after the point that any of its parts has. */
  public int scale() {
    return Math.max(above.scale, below == null ? 0 : below.scale);
  }

  /** With halves away from zero; NULL over zero. */
  public Expr rounded(SqlDialect dialect, int scale) {
    if (below == null) {
      return cast(above.value, decimal(scale));
    }
    int aboveScale = above.scale;
    int belowScale = below.scale;
    return new Routine(
            "divide_" + aboveScale + "_by_" + belowScale + "_to_" + scale,
            "Divides exactly, to " + scale + " digits after the point, and gives NULL over zero.",
            List.of("dividend", "divisor"),
            arguments -> {
              // One more digit, cut off, decides the rounding as all the others would.
              int shift = scale + 1 + belowScale - aboveScale;
              Expr quotient =
                  dialect.wholeQuotient(
                      whole(dialect, arguments.get(0), aboveScale, shift),
                      call("NULLIF", whole(dialect, arguments.get(1), belowScale, -shift), raw(0)));
              return cast(
                  infix(
                      cast(quotient, decimal(0)),
                      InfixOperator.TIMES,
                      raw(BigDecimal.ONE.movePointLeft(scale + 1).toPlainString())),
                  decimal(scale));
            })
        .call(above.value, below.value);
  }

  /** The number's digits as an integer, with so many zeros after them. */
  private static Expr whole(SqlDialect dialect, Expr number, int scale, int zeros) {
    Expr typed = cast(number, decimal(scale));
    Expr digits =
        dialect.hugeInteger(
            scale == 0
                ? number
                : scale <= MOST_MULTIPLIED
                    ? infix(typed, InfixOperator.TIMES, power(dialect, scale))
                    : call("REPLACE", cast(typed, ColumnType.Scalar.TEXT), text("."), text("")));
    return zeros > 0 ? infix(digits, InfixOperator.TIMES, power(dialect, zeros)) : digits;
  }

  private static Expr power(SqlDialect dialect, int zeros) {
    return dialect.literal(new Literal(decimal(0), "1" + "0".repeat(zeros)));
  }

  private static @Nullable Scaled product(@Nullable Scaled one, @Nullable Scaled other) {
    return one == null ? other : one.times(other);
  }

  private static ColumnType decimal(int scale) {
    return new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, scale);
  }
}
