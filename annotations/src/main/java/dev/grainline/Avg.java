package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The mean of the values that are not NULL; the model groups by its grain. For a {@code BigDecimal}
 * it is exact to the declared scale.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * record Typical(
 *     @Grain String customerId,
 *     @Avg("amount") @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Avg {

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
