package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The text of an enum constant in the warehouse, and the spellings in inputs that mean it.
 *
 * <pre>{@code
 * enum Status {
 *   @Stored(value = "paid", aliases = {"PAID", "settled"}) PAID,
 *   OPEN
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Stored {
  /** The stored text; by default the constant's name. */
  String value() default "";

  /** Other texts that convert to this constant. */
  String[] aliases() default {};
}
