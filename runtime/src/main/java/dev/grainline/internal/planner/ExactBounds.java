package dev.grainline.internal.planner;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Turns a test of an integer or a decimal into one that the same values pass, and whose numbers the
 * type holds. An engine would widen both sides instead, and fail where 38 digits are too few.
 */
record ExactBounds(ColumnType type) {

  Condition.Test<Literal> of(Condition.Test<Literal> test) {
    List<BigDecimal> numbers =
        test.values().stream().map(value -> new BigDecimal(value.text())).toList();
    Comparing comparing = test.comparing();
    if (comparing == Comparing.IN || comparing == Comparing.NOT_IN || numbers.isEmpty()) {
      return new Condition.Test<>(
          test.name(),
          comparing,
          numbers.stream()
              .filter(number -> number.scale() <= type.scale() && isInRange(number))
              .map(this::literal)
              .toList());
    }
    boolean roundsUp = comparing == Comparing.LESS || comparing == Comparing.AT_LEAST;
    BigDecimal bound =
        numbers.get(0).setScale(type.scale(), roundsUp ? RoundingMode.CEILING : RoundingMode.FLOOR);
    if (isInRange(bound)) {
      return new Condition.Test<>(test.name(), comparing, List.of(literal(bound)));
    }
    boolean passesAll =
        (bound.signum() > 0) == (comparing == Comparing.LESS || comparing == Comparing.AT_MOST);
    return new Condition.Test<>(
        test.name(), passesAll ? Comparing.IS_NOT_NULL : Comparing.IN, List.of());
  }

  private boolean isInRange(BigDecimal number) {
    return type.isInteger()
        ? number.toBigInteger().bitLength() < Long.SIZE
        : number.setScale(type.scale(), RoundingMode.UNNECESSARY).precision()
            <= ColumnType.Decimal.MAX_PRECISION;
  }

  private Literal literal(BigDecimal number) {
    BigDecimal scaled = number.setScale(type.scale(), RoundingMode.UNNECESSARY);
    return new Literal(
        type.isInteger()
            ? ColumnType.Scalar.LONG
            : new ColumnType.Decimal(Math.max(scaled.precision(), type.scale()), type.scale()),
        scaled.toPlainString());
  }
}
