package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.TimeGrain;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** The SQL of a calendar. */
record Periods(SqlDialect dialect, Axis axis) {
  private static final ColumnType DATE = ColumnType.Scalar.DATE;

  /** The day that holds a time. */
  Expr day(Expr time, ColumnType type) {
    if (type == DATE) {
      return time;
    }
    Expr zoneless = type == ColumnType.Scalar.ZONED ? dialect.utc(time) : time;
    return cast(
        type.isPointInTime() && !axis.zone().equals(Axis.USUAL.zone())
            ? dialect.wallClock(zoneless, axis.zone())
            : zoneless,
        DATE);
  }

  /**
   * The first moment of a day, as a value of the type. A bound on the bare column can use its
   * index.
   */
  Literal start(LocalDate day, ColumnType type) {
    LocalDateTime time =
        type.isPointInTime()
            ? LocalDateTime.ofInstant(
                day.atStartOfDay(ZoneId.of(axis.zone())).toInstant(), ZoneOffset.UTC)
            : day.atStartOfDay();
    return new Literal(type, type == DATE ? day.toString() : Operands.stamp(time).orElseThrow());
  }

  /** The first day of the period that holds the day. */
  Expr floor(TimeGrain grain, Expr day) {
    if (grain == TimeGrain.DAY) {
      return day;
    }
    // Moves the day to where the engine's own calendar cuts alike, and the result back.
    Stride offset =
        grain == TimeGrain.WEEK
            ? new Stride(axis.firstDay().getValue() - 1, 0)
            : new Stride(0, (axis.firstMonth().getValue() - 1) % Stride.of(grain, 1).months());
    return plus(
        cast(
            call("DATE_TRUNC", text(Identifiers.lowerName(grain)), plus(day, offset.negated())),
            DATE),
        offset);
  }

  Expr plus(Expr day, Stride stride) {
    boolean back = stride.days() + stride.months() < 0;
    return stride.equals(Stride.NONE)
        ? day
        : cast(
            infix(
                day,
                back ? InfixOperator.MINUS : InfixOperator.PLUS,
                interval(back ? stride.negated() : stride)),
            DATE);
  }

  static Expr interval(Stride stride) {
    return raw(
        "INTERVAL '"
            + (stride.months() == 0 ? stride.days() + "' DAY" : stride.months() + "' MONTH"));
  }

  /** Whether the month that the stride leads to has such a day. */
  Optional<Expr> survives(Expr day, Stride stride, TimeGrain grain) {
    return stride.months() == 0 || grain != TimeGrain.DAY
        ? Optional.empty()
        : Optional.of(infix(plus(plus(day, stride), stride.negated()), InfixOperator.EQUALS, day));
  }

  /** Numbers the days, or the months if the stride is in those. */
  Expr ordinal(Expr day, Stride stride) {
    return stride.months() == 0
        ? dialect.dayNumber(day)
        : cast(
            infix(
                infix(template("EXTRACT(YEAR FROM {})", day), InfixOperator.TIMES, raw(12)),
                InfixOperator.PLUS,
                template("EXTRACT(MONTH FROM {})", day)),
            ColumnType.Scalar.INT);
  }
}
