package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Where a value comes from: a component of the input, or a path from one into a JSON document or
 * along the input's references.
 *
 * <pre>{@code
 * @Entity(from = Order.class)
 * record OrderSegment(@Grain String orderId, @From("customer.segment") String segment) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
@Repeatable(From.List.class)
public @interface From {
  /** Names of Java components, joined by dots. */
  String value();

  /** The input of a union that this applies to; by default, every input without one of its own. */
  Class<?> source() default void.class;

  /** Holds repeated {@link From} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
  @interface List {
    /** The annotations. */
    From[] value();
  }
}
