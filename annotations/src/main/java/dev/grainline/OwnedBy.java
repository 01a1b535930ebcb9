package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The model's owner. The nearest one counts.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @OwnedBy("payments-team")
 * record OwnedOrder(@Grain String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface OwnedBy {
  /** A team or a person. */
  String value();
}
