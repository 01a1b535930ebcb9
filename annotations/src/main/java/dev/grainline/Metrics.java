package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares metrics: numbers that are defined once, at the grain of a table, and can then be asked
 * for by any dimension that its references reach. Each component is one. The record is no table.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(@Sum("amount") BigDecimal revenue, @Count long orders) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Metrics {

  /** The fact, which is the table whose rows are aggregated. A record of formulas needs none. */
  Class<?> of() default void.class;

  /**
   * The path of the date or timestamp that places each row in {@code time.day} and the longer
   * periods.
   */
  String time() default "";

  /** A SQL predicate over the fact's columns; other rows are left out. */
  String where() default "";

  /** The {@code @Metrics} records of other projects whose metrics these are computed from. */
  Class<?>[] uses() default {};
}
