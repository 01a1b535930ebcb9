package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A cleaned table with a grain: {@code silver.<snake_name>}. Each component is a column, taken from
 * the input's component of the same name unless {@link From} or {@link Sql} says otherwise.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class, where = "status <> 'test'")
 * record Purchase(@Grain @From("id") String orderId, Instant orderedAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Entity {
  /** The input. Several are a {@code UNION ALL}. */
  Class<?>[] from() default {};

  /** A SQL predicate over the input's columns; other rows are left out. */
  String where() default "";

  /**
   * {@code table}, {@code schema.table} or {@code catalog.schema.table}, in place of the name
   * derived from the record.
   */
  String name() default "";

  /** The fate of text that does not convert. */
  OnBadValue onBadValue() default OnBadValue.BLOCK;
}
