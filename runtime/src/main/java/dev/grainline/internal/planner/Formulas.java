package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Calculation;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.util.function.Function;

/**
 * The SQL of a formula.
 *
 * @param operands the value of each metric that it names
 */
public record Formulas(
    SqlDialect dialect, Function<String, Expr> operands, Function<String, ColumnType> types) {
  /** In the widest type of that kind. */
  public Expr of(Calculation tree, ColumnType type) {
    if (type.isFloating() || tree.names().anyMatch(name -> types.apply(name.name()).isFloating())) {
      return cast(floating(tree), type.widest());
    }
    Fraction exact = exact(tree);
    return type.isInteger()
        ? cast(exact.above().value(), type.widest())
        : exact.rounded(dialect, type.scale());
  }

  public Fraction exact(Calculation tree) {
    if (tree instanceof Calculation.Operation operation) {
      return exact(operation.left()).with(operation.operator(), exact(operation.right()));
    }
    if (tree instanceof Calculation.Figure figure) {
      ColumnType type =
          new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, figure.value().scale());
      return Fraction.of(
          dialect.literal(new Literal(type, figure.value().toPlainString())), type.scale());
    }
    String name = ((Calculation.MetricName) tree).name();
    return Fraction.of(operands.apply(name), types.apply(name).scale());
  }

  private Expr floating(Calculation tree) {
    if (!(tree instanceof Calculation.Operation operation)) {
      return cast(exact(tree).above().value(), ColumnType.Scalar.DOUBLE);
    }
    Expr left = floating(operation.left());
    Expr right = floating(operation.right());
    return switch (operation.operator()) {
      case '+' -> infix(left, InfixOperator.PLUS, right);
      case '-' -> infix(left, InfixOperator.MINUS, right);
      case '*' -> infix(left, InfixOperator.TIMES, right);
      default -> infix(left, InfixOperator.DIVIDED, call("NULLIF", right, raw(0)));
    };
  }
}
