package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The whole query of an {@link Entity} or {@link Mart}. The compiler checks it against the
 * project's records. Its columns match the components by name.
 *
 * <pre>{@code
 * @Mart
 * @Query("""
 *     SELECT customer_id, MIN(ordered_at) AS first_order_at
 *     FROM silver."order"
 *     GROUP BY customer_id
 *     """)
 * record FirstOrder(@Grain String customerId, Instant firstOrderAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Query {
  /** One SELECT in the project's dialect. The project's own tables go without the schema prefix. */
  String value();

  /** False passes the text on unchecked. */
  boolean checked() default true;
}
