package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asserts the length of a text, in code points and inclusive. NULL passes.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @Length(max = 200) String note) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Length {
  /** The least length. */
  int min() default 0;

  /** The greatest length. */
  int max() default Integer.MAX_VALUE;

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;
}
