package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Adds up a value of the input; the model groups by its grain. Summing a value that a join repeats,
 * or an average, is a compile error.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * record Revenue(@Grain String customerId, @Sum("amount") BigDecimal revenue) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Sum {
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
