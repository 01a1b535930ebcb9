package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asserts an inclusive lower bound on a number, date or timestamp. NULL passes.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @Min("0") Long cents) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Min {
  /** The bound, as text of the component's type. */
  String value();

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;
}
