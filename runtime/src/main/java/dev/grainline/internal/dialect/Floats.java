package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.template;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;

/** The range of floating-point numbers. */
final class Floats {
  private Floats() {}

  /** Whether the type holds the number without turning it into zero or infinity. */
  static Expr inRange(Expr number, ColumnType type) {
    String range =
        type == ColumnType.Scalar.FLOAT
            ? "1.4e-45 AND 3.4028235e38"
            : "4.9e-324 AND 1.7976931348623157e308";
    return template("{} BETWEEN " + range, call("ABS", number));
  }
}
