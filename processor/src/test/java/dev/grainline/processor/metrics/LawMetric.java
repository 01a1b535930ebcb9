package dev.grainline.processor.metrics;

import static java.util.stream.Collectors.toCollection;

import dev.grainline.TimeGrain;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A metric as the law knows it.
 *
 * @param scale the digits after the point; {@link #WHOLE} for a Long and {@link #FLOATING} for a
 *     Double
 * @param digits at most so many before the point
 */
record LawMetric(String name, String annotation, int scale, int digits, Body body) {
  static final int WHOLE = -1;
  static final int FLOATING = -2;

  sealed interface Body {}

  /** The function takes the rows of a group. */
  record OfRows(
      LawFact fact,
      boolean isBalance,
      Function<List<Map<String, Object>>, @Nullable BigDecimal> function)
      implements Body {}

  record Arithmetic(LawFormula formula) implements Body {}

  record Before(LawMetric value, Period time) implements Body {}

  /** With neither {@code within} nor {@code last}, it runs from the beginning. */
  record Since(LawMetric value, @Nullable TimeGrain within, int last, TimeGrain by)
      implements Body {}

  record Part(LawMetric value, List<String> within) implements Body {}

  /** It and all that it is computed from. */
  Stream<LawMetric> parts() {
    Stream<LawMetric> operands =
        body instanceof Arithmetic arithmetic
            ? arithmetic.formula().operands()
            : body instanceof Before before
                ? Stream.of(before.value())
                : body instanceof Since since
                    ? Stream.of(since.value())
                    : body instanceof Part part ? Stream.of(part.value()) : Stream.empty();
    return Stream.concat(Stream.of(this), operands.flatMap(LawMetric::parts));
  }

  <T extends Body> Stream<T> parts(Class<T> kind) {
    return parts().map(LawMetric::body).filter(kind::isInstance).map(kind::cast);
  }

  boolean leavesPeriod() {
    return parts().anyMatch(part -> part.body instanceof Before || part.body instanceof Since);
  }

  static Set<LawFact> facts(List<LawMetric> metrics) {
    return metrics.stream()
        .flatMap(metric -> metric.parts(OfRows.class))
        .map(OfRows::fact)
        .collect(toCollection(TreeSet::new));
  }

  String record() {
    return body instanceof OfRows rows ? rows.fact().record() : "Derived";
  }

  String type() {
    return scale == WHOLE ? "Long" : scale == FLOATING ? "Double" : "BigDecimal";
  }

  String component() {
    return annotation
        + (scale < 0 ? " " : " @Decimal(precision = 38, scale = " + scale + ") ")
        + type()
        + " "
        + name;
  }

  /** As its type holds it. */
  BigDecimal held(BigDecimal value) {
    return scale == FLOATING ? value : value.setScale(Math.max(0, scale), RoundingMode.HALF_UP);
  }
}
