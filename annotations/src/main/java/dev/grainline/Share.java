package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A metric divided by its total over all the rows of a request.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(
 *     @Sum("amount") BigDecimal revenue,
 *     @Share(value = "revenue", within = "time") double shareOfPeriod) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Share {

  /** The metric. */
  String value();

  /**
   * The dimensions whose values each have a total of their own; {@code time} stands for the
   * request's periods.
   */
  String[] within() default {};
}
