package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.template;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import java.util.function.UnaryOperator;

/** Lambdas as DuckDB and Trino write them. */
final class Lambdas {
  private Lambdas() {}

  static Expr of(UnaryOperator<Expr> body) {
    Expr parameter = name(Identifiers.HELPER_PREFIX + "item");
    return template("{} -> {}", parameter, body.apply(parameter));
  }
}
