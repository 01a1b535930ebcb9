package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asserts a SQL predicate on each row, over the model's own columns. NULL passes.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Check(name = "paid_has_amount", sql = "status <> 'paid' OR cents > 0")
 * record CheckedOrder(@Grain String id, String status, Long cents) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
@Repeatable(Check.List.class)
public @interface Check {
  /** Names the audit; unique within the model. */
  String name();

  /** The predicate, in the project's dialect. */
  String sql();

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;

  /** Holds repeated {@link Check} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
  @interface List {
    /** The annotations. */
    Check[] value();
  }
}
