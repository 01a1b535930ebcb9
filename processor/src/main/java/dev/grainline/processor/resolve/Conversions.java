package dev.grainline.processor.resolve;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.usersql.SqlValue;
import java.util.Optional;

/** Which conversions between types keep the value. */
public final class Conversions {
  private static final int FLOAT_DIGITS = 6;

  private Conversions() {}

  /** What is wrong with converting implicitly, if anything. */
  public static Optional<Problem> fault(ColumnType from, ColumnType to, boolean zoneGiven) {
    if (from instanceof ColumnType.Native || to instanceof ColumnType.Native) {
      return allowedIf(
          from.comparesWith(to) || from.isUnknown() || to.isUnknown(), Problem.NO_CONVERSION);
    }
    if (from.equals(to) || from.isUnknown() || to.isUnknown() || from.isText()) {
      return Optional.empty();
    }
    if (from instanceof ColumnType.ListOf source && to instanceof ColumnType.ListOf target) {
      return fault(source.element(), target.element(), zoneGiven);
    }
    if (from.isJson()) {
      boolean untyped = from == ColumnType.Scalar.JSON || to == ColumnType.Scalar.JSON;
      return allowedIf(
          to == ColumnType.Scalar.TEXT
              || (untyped && (to.isJson() || to instanceof ColumnType.ListOf)),
          Problem.NO_CONVERSION);
    }
    if (to == ColumnType.Scalar.TEXT) {
      // Engines print floating-point numbers and lists differently.
      return allowedIf(from.canBeKey(), Problem.NO_CONVERSION);
    }
    if (from.isNumber() && to.isNumber()) {
      return allowedIf(widens(from, to), Problem.LOSSY_CONVERSION);
    }
    if (from.isTemporal() && to.isTemporal()) {
      if (from == ColumnType.Scalar.WALL_CLOCK && to.isPointInTime()) {
        return allowedIf(zoneGiven, Problem.MISSING_ZONE);
      }
      return allowedIf(
          from == ColumnType.Scalar.DATE || to.isPointInTime(), Problem.LOSSY_CONVERSION);
    }
    return Optional.of(Problem.NO_CONVERSION);
  }

  /** Whether different values stay different, so that a key stays a key. */
  public static boolean isOneToOne(Derivation derivation) {
    ColumnType from = derivation.from();
    ColumnType to = derivation.to();
    boolean exact =
        (from.isInteger() && to.isInteger())
            || (!from.isUnknown() && fault(from, to, false).isEmpty());
    return exact
        && !derivation.parses()
        && derivation.cleanups().equals(Cleanups.NONE)
        && derivation.period() == null;
  }

  /**
   * The type to convert the result of the user's SQL from, if it fits the component.
   *
   * @param explicit whether the SQL is the component's own, and so says how to round and parse
   */
  static Optional<ColumnType> ofSql(
      SqlValue value, ColumnType to, boolean explicit, Dialect dialect) {
    Family family = value.datum().family();
    if (family == Family.UNSIGNED
        && to.isInteger()
        && value.typeName().equals("UBIGINT")
        && dialect == EngineProfile.EMBEDDED) {
      // Half of all hashes are past the greatest long.
      return Optional.empty();
    }
    if (family == Family.NULL || to.isUnknown()) {
      return Optional.of(to);
    }
    return value
        .type()
        .map(type -> refine(type, family, to))
        .filter(from -> fits(from, family, to, explicit, dialect));
  }

  private static ColumnType refine(ColumnType type, Family family, ColumnType to) {
    if (type.isUnknown()) {
      return family == Family.TEXT
          ? ColumnType.Scalar.TEXT
          : family == Family.DATE && to.isTemporal() ? ColumnType.Scalar.DATE : type;
    }
    if (type instanceof ColumnType.ListOf list) {
      return new ColumnType.ListOf(refine(list.element(), family.element(), to.element()));
    }
    // SQL has one type for both kinds of zoneless timestamp.
    boolean wallClock = family == Family.WALL_CLOCK || to == ColumnType.Scalar.WALL_CLOCK;
    return type == ColumnType.Scalar.INSTANT && wallClock ? ColumnType.Scalar.WALL_CLOCK : type;
  }

  private static boolean fits(
      ColumnType from, Family family, ColumnType to, boolean explicit, Dialect dialect) {
    if (from instanceof ColumnType.ListOf source && to instanceof ColumnType.ListOf target) {
      return fits(source.element(), Family.OTHER, target.element(), explicit, dialect);
    }
    if (from.isNumber() && to.isNumber()) {
      // DuckDB's numeric result types are not those of other engines.
      return explicit
          || !to.isInteger()
          || Family.of(from) == Family.WHOLE
          || family == Family.WHOLE
          || dialect != EngineProfile.EMBEDDED;
    }
    if (from.isTemporal() && to == ColumnType.Scalar.DATE) {
      return explicit || from == to || family == Family.DATE;
    }
    boolean parsesOrPrints =
        !from.isUnknown() && from.isText() != to.isText() && !from.isJson() && !to.isJson();
    return (explicit || !parsesOrPrints) && fault(from, to, explicit).isEmpty();
  }

  private static boolean widens(ColumnType from, ColumnType to) {
    if (from.equals(ColumnType.Decimal.UNSIZED)) {
      return !to.isInteger();
    }
    if (from.isFloating()) {
      return to == ColumnType.Scalar.DOUBLE;
    }
    ColumnType.Decimal source = digits(from);
    if (to.isFloating()) {
      return source.precision()
          <= (to == ColumnType.Scalar.DOUBLE ? ColumnType.Decimal.DOUBLE_DIGITS : FLOAT_DIGITS);
    }
    ColumnType.Decimal target = digits(to);
    // The greatest int has ten digits, but not every ten digits fit an int.
    int spare = to.isInteger() && !from.isInteger() ? 1 : 0;
    return source.scale() <= target.scale()
        && source.precision() - source.scale() + spare <= target.precision() - target.scale();
  }

  public static ColumnType.Decimal digits(ColumnType exact) {
    return exact instanceof ColumnType.Decimal decimal
        ? decimal
        : new ColumnType.Decimal(
            exact == ColumnType.Scalar.SHORT ? 5 : exact == ColumnType.Scalar.INT ? 10 : 19, 0);
  }

  private static Optional<Problem> allowedIf(boolean allowed, Problem otherwise) {
    return allowed ? Optional.empty() : Optional.of(otherwise);
  }

  /** Too few digits before the point fail the run; too few after it would round unseen. */
  public static boolean dropsFraction(ColumnType from, ColumnType to) {
    if (from.isFloating() || to.isFloating()) {
      return fault(from, to, false).isPresent()
          && !(from.isInteger() && to == ColumnType.Scalar.DOUBLE);
    }
    return from.scale() > to.scale();
  }

  /** Whether a component of the second type can take a metric or a dimension of the first. */
  public static boolean holdsMetric(ColumnType from, ColumnType to) {
    if (from instanceof ColumnType.Enumerated choice) {
      return to == ColumnType.Scalar.TEXT
          || (to instanceof ColumnType.Enumerated other
              && other.javaName().equals(choice.javaName()));
    }
    return from.equals(to) || (from.isNumber() && to.isNumber() && !dropsFraction(from, to));
  }
}
