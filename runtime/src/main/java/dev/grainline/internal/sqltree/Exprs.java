package dev.grainline.internal.sqltree;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import java.util.List;
import java.util.stream.Stream;

/** Builds expressions. */
public final class Exprs {
  private Exprs() {}

  public static Expr name(String... parts) {
    return new Expr.Name(List.of(parts));
  }

  public static Expr text(String value) {
    return new Expr.Text(value);
  }

  public static Expr raw(Object sql) {
    return new Expr.Raw(sql.toString());
  }

  public static Expr call(String function, Expr... arguments) {
    return new Expr.Call(function, List.of(arguments));
  }

  public static Expr cast(Expr operand, ColumnType type) {
    return operand instanceof Expr.Cast same && !same.lenient() && same.type().equals(type)
        ? operand
        : new Expr.Cast(operand, type, false);
  }

  public static Expr tryCast(Expr operand, ColumnType type) {
    return new Expr.Cast(operand, type, true);
  }

  public static Expr table(TableName name) {
    return new Hole.Table(name);
  }

  public static Expr template(String pattern, Expr... operands) {
    return new Expr.Template(pattern, List.of(operands));
  }

  public static Expr infix(Expr left, InfixOperator operator, Expr right) {
    return new Expr.Infix(operator, List.of(left, right));
  }

  public static Expr and(List<Expr> operands) {
    return chain(InfixOperator.AND, operands);
  }

  public static Expr or(List<Expr> operands) {
    return chain(InfixOperator.OR, operands);
  }

  public static Expr concat(List<Expr> operands) {
    return chain(InfixOperator.CONCAT, operands);
  }

  public static Expr not(Expr operand) {
    return template("NOT {}", operand);
  }

  public static Expr isNull(Expr operand) {
    return template("{} IS NULL", operand);
  }

  public static Expr isNotNull(Expr operand) {
    return template("{} IS NOT NULL", operand);
  }

  public static Expr in(Expr operand, List<Expr> values) {
    return values.size() == 1
        ? infix(operand, InfixOperator.EQUALS, values.get(0))
        : template("{} IN {}", operand, new Expr.Call("", values));
  }

  public static Expr coalesce(Expr... operands) {
    return new Expr.Call(
        "COALESCE",
        Stream.of(operands)
            .flatMap(
                operand ->
                    operand instanceof Expr.Call inner && inner.function().equals("COALESCE")
                        ? inner.arguments().stream()
                        : Stream.of(operand))
            .toList());
  }

  /** The result if the condition holds, else NULL. */
  public static Expr when(Expr condition, Expr result) {
    return new Expr.Case(List.of(new Expr.When(condition, result)), null);
  }

  public static Expr when(Expr condition, Expr result, Expr otherwise) {
    return new Expr.Case(List.of(new Expr.When(condition, result)), otherwise);
  }

  private static Expr chain(InfixOperator operator, List<Expr> operands) {
    if (operands.isEmpty() && operator.isLogical()) {
      return raw(operator == InfixOperator.AND ? "TRUE" : "FALSE");
    }
    return operands.size() == 1 ? operands.get(0) : new Expr.Infix(operator, List.copyOf(operands));
  }
}
