package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A calendar with one row per day: {@code gold.<snake_name>}. The record is empty; its components
 * count as {@code dateDay} (the grain), {@code dateWeek}, {@code dateMonth}, {@code dateQuarter}
 * and {@code dateYear}.
 *
 * <pre>{@code
 * @DateDimension(firstYear = 2020, lastYear = 2030)
 * record Calendar() {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface DateDimension {
  /** The first year covered. */
  int firstYear();

  /** The last year covered. */
  int lastYear();
}
