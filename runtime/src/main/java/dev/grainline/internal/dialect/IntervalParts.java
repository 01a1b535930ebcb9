package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.template;

import dev.grainline.Dialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;

/** What an interval holds, on the engines that store one. */
public record IntervalParts(Dialect engine) {

  /** Whether it has neither years nor months, which have no fixed length. */
  public Expr isExact(Expr interval) {
    return call(
        "",
        template("EXTRACT(YEAR FROM {}) = 0 AND EXTRACT(MONTH FROM {}) = 0", interval, interval));
  }

  /** With six decimals. */
  public Expr seconds(Expr interval) {
    Expr seconds =
        engine == Dialect.DUCKDB
            ? template(
                "{} * 0.000001", cast(call("EPOCH_US", interval), new ColumnType.Decimal(20, 0)))
            : template("EXTRACT(EPOCH FROM {})", interval);
    return cast(seconds, new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, 6));
  }
}
