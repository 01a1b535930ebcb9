package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps one row per grain. NULLs sort last and the remaining columns break ties, so every run picks
 * the same row. Names are components of the record, else of its input.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Dedupe(latestBy = "orderedAt", where = "status <> 'deleted'")
 * record LiveOrder(@Grain String id, String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Dedupe {
  /** Prefer the greatest values of these. The first may not be text. */
  String[] latestBy() default {};

  /** Prefer the least values of these, after {@link #latestBy}. */
  String[] earliestBy() default {};

  /** A SQL predicate on the winners, over the model's columns, else the input's. */
  String where() default "";
}
