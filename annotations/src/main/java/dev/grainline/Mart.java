package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A table for readers: {@code gold.mart_<snake_name>}. A component whose type is the target of one
 * of the input's references is flattened, with its name as prefix.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * record Orders(@Grain String orderId, Customer customer, @From("orderedAt") DateRole ordered) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Mart {
  /** The input. Several are a {@code UNION ALL}, unless they are {@link Metrics} records. */
  Class<?>[] from() default {};

  /**
   * A SQL predicate over the input's columns, or conditions as in {@link MetricQuery}; other rows
   * are left out.
   */
  String where() default "";

  /**
   * {@code table}, {@code schema.table} or {@code catalog.schema.table}, in place of the name
   * derived from the record.
   */
  String name() default "";

  /** The fate of text that does not convert. */
  OnBadValue onBadValue() default OnBadValue.BLOCK;
}
