package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asserts that the whole text matches a regular expression, read as Java reads it. What engines
 * read otherwise, such as look-around and back-references, is refused. NULL passes.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @Matches("[a-z]+") String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Matches {
  /** The expression. */
  String value();

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;
}
