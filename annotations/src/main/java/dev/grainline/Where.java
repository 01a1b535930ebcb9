package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Limits an aggregate to the rows that meet a condition. It takes away no group.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(
 *     @Sum("amount") BigDecimal revenue,
 *     @Sum("amount") @Where("amount >= 100") BigDecimal large) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Where {

  /** A SQL predicate over the columns of the aggregated table and of its references. */
  String value();
}
