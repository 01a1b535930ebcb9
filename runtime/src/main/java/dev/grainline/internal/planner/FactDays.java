package dev.grainline.internal.planner;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.sqltree.Expr;

/** The day on which each row of a fact lies, for a tool that cuts periods by itself. */
public final class FactDays {
  private FactDays() {}

  public static Expr of(SqlDialect dialect, Fact fact) {
    Dimension time = requireNonNull(fact.time());
    return new Periods(dialect, fact.axis()).day(time.value().sql(), time.type());
  }
}
