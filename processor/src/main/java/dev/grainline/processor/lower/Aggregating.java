package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.when;

import dev.grainline.internal.planner.Fraction;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.UserSql;
import java.util.function.UnaryOperator;

/** The SQL of a declared aggregate. */
record Aggregating(Values values) {
  /** In whatever type the engine gives it. It does not apply the aggregate's outer filter. */
  Expr of(Aggregation aggregation, String column) {
    Derivation operand = aggregation.operand();
    UserSql where = aggregation.outerFilter().isPresent() ? null : aggregation.where();
    if (operand == null) {
      return where == null ? raw("COUNT(*)") : call("COUNT", when(values.user(where), raw(1)));
    }
    Expr value = values.converted(operand, column);
    UnaryOperator<Expr> chosen = term -> where == null ? term : when(values.user(where), term);
    Expr sum = call("SUM", chosen.apply(term(value, operand.to(), aggregation.type())));
    Expr result =
        switch (aggregation.method()) {
          case SUM -> sum;
          case COUNT, COUNT_DISTINCT -> template("COUNT(DISTINCT {})", chosen.apply(value));
          case AVERAGE ->
              mean(sum, call("COUNT", chosen.apply(value)), operand.to(), aggregation.type());
          case CUSTOM -> value;
        };
    return aggregation.zeroIfNone() ? coalesce(result, raw(0)) : result;
  }

  /** What each row gives to a sum or a count. */
  Expr term(Aggregation aggregation, String column) {
    Derivation operand = aggregation.operand();
    Expr value =
        operand == null
            ? raw(1)
            : term(
                values.converted(operand, column),
                operand.to(),
                aggregation.method() == Aggregation.Method.SUM ? aggregation.type() : operand.to());
    return aggregation.where() == null ? value : when(values.user(aggregation.where()), value);
  }

  /** An engine's own mean is a double, or is rounded to the scale of its operand. */
  private Expr mean(Expr sum, Expr count, ColumnType from, ColumnType type) {
    return type.isFloating() || from.isFloating()
        ? infix(
            cast(sum, ColumnType.Scalar.DOUBLE),
            InfixOperator.DIVIDED,
            call("NULLIF", count, raw(0)))
        : Fraction.of(sum, from.scale())
            .with('/', Fraction.of(count, 0))
            .rounded(values.dialect(), type.scale());
  }

  /** The value in a type whose sum holds what the total's type does. */
  private Expr term(Expr value, ColumnType held, ColumnType sumType) {
    if (held == ColumnType.Scalar.LONG
        && !sumType.isInteger()
        && values.dialect().sumsLongsAsLongs()) {
      return cast(value, new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, 0));
    }
    // PostgreSQL would add up floats in single precision.
    return held == ColumnType.Scalar.FLOAT ? cast(value, ColumnType.Scalar.DOUBLE) : value;
  }
}
