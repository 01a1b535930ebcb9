package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The unit of a number, which follows it through all models. Adding, comparing or uniting different
 * units is refused, and so is a sum over rows of several.
 *
 * <pre>{@code
 * @Source("bank.transfers")
 * record Transfer(
 *     @Grain String id,
 *     String currency,
 *     @Unit(in = "currency") long amount,
 *     @Unit("EUR") long fee) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Unit {

  /** The unit of every row. */
  String value() default "";

  /** The component that holds the unit of each row. */
  String in() default "";
}
