package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives one row per element of a list of the input. Paths step through the list to the element.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Unnest("items")
 * record Item(@Grain String id, @Grain @From("items.sku") String sku) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Unnest {
  /** The path of the list. */
  String value();
}
