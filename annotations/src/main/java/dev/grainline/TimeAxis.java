package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.DayOfWeek;
import java.time.Month;

/**
 * The calendar of {@code time.day} and the longer periods, for a {@link Metrics} record or for
 * those of a package and its subpackages. The nearest one holds.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * @TimeAxis(zone = "America/New_York", firstDayOfWeek = DayOfWeek.SUNDAY)
 * record OrderMetrics(@Count long orders) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface TimeAxis {

  /** The zone of the tz database in which days begin. */
  String zone() default "UTC";

  /** The day on which weeks begin. */
  DayOfWeek firstDayOfWeek() default DayOfWeek.MONDAY;

  /** The month in which years, and with them quarters, begin. */
  Month firstMonthOfYear() default Month.JANUARY;
}
