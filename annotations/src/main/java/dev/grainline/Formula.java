package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A metric that is computed from others, after they have been aggregated. A quotient is exact to
 * the declared scale, with halves rounded away from zero, and is NULL over zero.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(
 *     @Sum("amount") BigDecimal revenue,
 *     @Count long orders,
 *     @Formula("revenue / orders") @Decimal(precision = 12, scale = 2) BigDecimal average) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Formula {

  /** Names of metrics and numbers, with {@code + - * /} and brackets. */
  String value();
}
