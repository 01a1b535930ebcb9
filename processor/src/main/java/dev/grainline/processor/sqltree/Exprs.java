package dev.grainline.processor.sqltree;

import java.util.List;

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

  public static Expr cast(Expr operand, String type) {
    return operand instanceof Expr.Cast same
            && same.function().equals("CAST")
            && same.type().equals(type)
        ? operand
        : new Expr.Cast("CAST", operand, type);
  }

  public static Expr template(String pattern, Expr... operands) {
    return new Expr.Template(pattern, List.of(operands));
  }

  public static Expr infix(Expr left, String operator, Expr right) {
    return new Expr.Infix(operator, List.of(left, right));
  }

  public static Expr and(List<Expr> operands) {
    return chain("AND", operands);
  }

  public static Expr or(List<Expr> operands) {
    return chain("OR", operands);
  }

  public static Expr concat(List<Expr> operands) {
    return chain("||", operands);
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
        ? infix(operand, "=", values.get(0))
        : template("{} IN {}", operand, new Expr.Call("", values));
  }

  public static Expr coalesce(Expr... operands) {
    return call("COALESCE", operands);
  }

  /** The result if the condition holds, else NULL. */
  public static Expr when(Expr condition, Expr result) {
    return new Expr.Case(List.of(new Expr.When(condition, result)), null);
  }

  public static Expr when(Expr condition, Expr result, Expr otherwise) {
    return new Expr.Case(List.of(new Expr.When(condition, result)), otherwise);
  }

  private static Expr chain(String operator, List<Expr> operands) {
    return operands.size() == 1 ? operands.get(0) : new Expr.Infix(operator, List.copyOf(operands));
  }
}
