package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A metric over a longer time that ends with each period: to date, trailing, or by default from the
 * beginning.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(
 *     @Sum("amount") BigDecimal revenue,
 *     @Running(value = "revenue", within = TimeGrain.YEAR) BigDecimal yearToDate,
 *     @Running(value = "revenue", last = 7, by = TimeGrain.DAY) BigDecimal lastWeek) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Running {

  /** The metric. */
  String value();

  /** For a value to date, the one period at whose start it begins anew. */
  TimeGrain[] within() default {};

  /** For a trailing value, how many periods it covers. */
  int last() default 0;

  /** The periods that {@link #last} counts. */
  TimeGrain by() default TimeGrain.DAY;
}
