package dev.grainline.processor.metrics;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tree of a formula. */
sealed interface LawFormula {
  record Named(LawMetric metric) implements LawFormula {}

  record Constant(BigDecimal value) implements LawFormula {}

  record Applied(LawFormula left, char operator, LawFormula right) implements LawFormula {}

  /** An exact number. */
  record Ratio(BigDecimal above, BigDecimal below) {
    /** So many digits that a later rounding goes as that of the exact value would. */
    static @Nullable BigDecimal quotient(@Nullable BigDecimal above, @Nullable BigDecimal below) {
      return above == null || below == null || below.signum() == 0
          ? null
          : above.divide(below, 60, RoundingMode.DOWN);
    }
  }

  default Stream<LawMetric> operands() {
    return this instanceof Applied applied
        ? Stream.concat(applied.left().operands(), applied.right().operands())
        : this instanceof Named named ? Stream.of(named.metric()) : Stream.empty();
  }

  default String text() {
    return this instanceof Applied applied
        ? "("
            + applied.left().text()
            + " "
            + applied.operator()
            + " "
            + applied.right().text()
            + ")"
        : this instanceof Named named
            ? named.metric().name()
            : ((Constant) this).value().toPlainString();
  }

  default @Nullable BigDecimal value(Function<LawMetric, @Nullable BigDecimal> operands) {
    return ratio(operands).map(ratio -> Ratio.quotient(ratio.above(), ratio.below())).orElse(null);
  }

  private Optional<Ratio> ratio(Function<LawMetric, @Nullable BigDecimal> operands) {
    if (!(this instanceof Applied applied)) {
      return Optional.ofNullable(
              this instanceof Named named
                  ? operands.apply(named.metric())
                  : ((Constant) this).value())
          .map(value -> new Ratio(value, BigDecimal.ONE));
    }
    return applied
        .left()
        .ratio(operands)
        .flatMap(
            left ->
                applied
                    .right()
                    .ratio(operands)
                    .map(right -> apply(left, applied.operator(), right)))
        .filter(ratio -> ratio.below().signum() != 0);
  }

  private static Ratio apply(Ratio left, char operator, Ratio right) {
    BigDecimal ours = left.above().multiply(right.below());
    BigDecimal theirs = right.above().multiply(left.below());
    BigDecimal below = left.below().multiply(right.below());
    return switch (operator) {
      case '+' -> new Ratio(ours.add(theirs), below);
      case '-' -> new Ratio(ours.subtract(theirs), below);
      case '*' -> new Ratio(left.above().multiply(right.above()), below);
      default -> new Ratio(ours, theirs);
    };
  }
}
