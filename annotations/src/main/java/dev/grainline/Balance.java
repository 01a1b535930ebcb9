package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a number that is a level at a point in time, such as a stock, and so does not add up across
 * time. A plain sum across it is refused, and a metric takes each key's last value in the period.
 *
 * <pre>{@code
 * @Source("stock.levels")
 * record StockLevel(@Grain String sku, @Grain LocalDate day, @Balance("day") long units) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Balance {

  /** The component of the grain that holds the time. */
  String value();
}
