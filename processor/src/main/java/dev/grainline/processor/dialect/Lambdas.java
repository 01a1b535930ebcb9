package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.template;

import dev.grainline.processor.model.Companion;
import dev.grainline.processor.sqltree.Expr;
import java.util.function.UnaryOperator;

/** Lambdas as DuckDB and Trino write them. */
final class Lambdas {
  private Lambdas() {}

  static Expr of(UnaryOperator<Expr> body) {
    Expr parameter = name(Companion.HELPER_PREFIX + "item");
    return template("{} -> {}", parameter, body.apply(parameter));
  }
}
