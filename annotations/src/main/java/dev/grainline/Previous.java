package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The value that a metric had in an earlier period.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(
 *     @Sum("amount") BigDecimal revenue,
 *     @Previous(value = "revenue", by = TimeGrain.YEAR) BigDecimal revenueYearAgo) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Previous {

  /** The metric. */
  String value();

  /** The length of the step back. */
  TimeGrain by();

  /** The number of such steps. */
  int periods() default 1;
}
