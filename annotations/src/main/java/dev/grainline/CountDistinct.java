package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Counts the different values that are not NULL; the model groups by its grain.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * record Buyers(@CountDistinct("customerId") long buyers) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface CountDistinct {

  /** The path of the value, as in {@link From}. */
  String value();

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
