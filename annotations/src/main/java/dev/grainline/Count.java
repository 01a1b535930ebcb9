package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Counts the input's rows; the model groups by its grain.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * record OrderCount(@Grain String customerId, @Count long orders) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Count {
  /**
   * A table whose rows refer to the model's input. The aggregate is then over those of each row,
   * and groups nothing.
   */
  Class<?> of() default void.class;

  /**
   * The references by which {@link #of} reaches the input, joined by dots, if there are several
   * ways.
   */
  String via() default "";
}
