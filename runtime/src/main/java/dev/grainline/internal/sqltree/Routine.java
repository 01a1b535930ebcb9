package dev.grainline.internal.sqltree;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * An operation that is too long to write out at each use. A target may define it once under its
 * name, so the name must determine the body.
 *
 * @param purpose a sentence for those who read the definition
 */
public record Routine(
    String name, String purpose, List<String> parameters, Function<List<Expr>, Expr> body) {

  public static Expr call(String name, String purpose, Expr value, UnaryOperator<Expr> body) {
    return new Routine(name, purpose, List.of("value"), arguments -> body.apply(arguments.get(0)))
        .call(value);
  }

  /**
   * Whether it is its parameter, inside no more than a cast and a call, and so no longer than a
   * call of it.
   */
  public boolean isShort() {
    List<Expr> names = parameters.stream().map(Exprs::raw).toList();
    Expr whole = body.apply(names);
    Expr inner = whole instanceof Expr.Cast cast ? cast.operand() : whole;
    return names.equals(inner instanceof Expr.Call call ? call.arguments() : List.of(inner));
  }

  public Expr call(Expr... arguments) {
    return new Hole.RoutineCall(this, List.of(arguments));
  }
}
