package dev.grainline.processor.resolve.rules;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Regex;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.literal.Literals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** One end of the range that a column's values must lie in. */
record RangeEnd(Literal value, boolean lower, boolean inclusive, Origin origin) {
  /** The first and last value of an integer or decimal type. */
  record Range(Literal least, Literal most) {
    static Range of(ColumnType type) {
      if (type instanceof ColumnType.Decimal decimal) {
        String most =
            new BigDecimal("9".repeat(decimal.precision()))
                .movePointLeft(decimal.scale())
                .toPlainString();
        return new Range(new Literal(type, "-" + most), new Literal(type, most));
      }
      long most =
          type == ColumnType.Scalar.SHORT
              ? Short.MAX_VALUE
              : type == ColumnType.Scalar.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
      return new Range(
          new Literal(type, Long.toString(-most - 1)), new Literal(type, Long.toString(most)));
    }
  }

  /** At any number, whether or not a column could hold it. */
  static RangeEnd of(BigDecimal number, boolean lower, boolean inclusive, Origin origin) {
    return new RangeEnd(
        new Literal(ColumnType.Decimal.UNSIZED, number.toString()), lower, inclusive, origin);
  }

  static Optional<BigDecimal> number(String text) {
    return Optional.of(text).filter(all -> all.matches(Regex.NUMBER.text())).map(BigDecimal::new);
  }

  boolean allows(Literal other) {
    if (other.type().isText()) {
      return number(other.text())
          .filter(number -> allows(new Literal(value.type(), number.toString())))
          .isPresent();
    }
    int beyond = Literals.compare(other, value) * (lower ? 1 : -1);
    return beyond > 0 || (inclusive && beyond == 0);
  }

  String describe() {
    return (lower ? (inclusive ? "at least " : "above ") : (inclusive ? "at most " : "below "))
        + value.text();
  }

  /**
   * The bound that allows the same values of an integer or decimal type, in whose range it lies.
   */
  RangeEnd nearestExact(ColumnType type) {
    BigDecimal wanted = new BigDecimal(value.text());
    int scale = type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0;
    // Rounding 1e-999999999 itself would work through all its digits.
    BigDecimal speck = BigDecimal.ONE.movePointLeft(scale + 1);
    BigDecimal near =
        (wanted.abs().compareTo(speck) < 0
                ? speck.multiply(BigDecimal.valueOf(wanted.signum()))
                : wanted)
            .setScale(scale, lower ? RoundingMode.CEILING : RoundingMode.FLOOR);
    return new RangeEnd(
        new Literal(type, near.toPlainString()),
        lower,
        inclusive || near.compareTo(wanted) != 0,
        origin);
  }

  /** The same for a floating-point type, which would turn some numbers into zero or infinity. */
  RangeEnd nearestFloating(ColumnType type) {
    BigDecimal wanted = new BigDecimal(value.text());
    boolean single = type == ColumnType.Scalar.FLOAT;
    double near = single ? wanted.floatValue() : wanted.doubleValue();
    boolean negative = wanted.signum() < 0;
    if (Double.isInfinite(near)) {
      String most = single ? Float.toString(Float.MAX_VALUE) : Double.toString(Double.MAX_VALUE);
      return new RangeEnd(
          new Literal(type, (negative ? "-" : "") + most), lower, lower == negative, origin);
    }
    return near == 0 && wanted.signum() != 0
        ? new RangeEnd(new Literal(type, "0"), lower, lower == negative, origin)
        : new RangeEnd(new Literal(type, value.text()), lower, inclusive, origin);
  }
}
