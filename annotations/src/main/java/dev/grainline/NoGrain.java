package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a model has no key, so its rows may repeat. No audit looks for duplicates, nothing can
 * refer to it, and no other model's grain is proved through it.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @NoGrain("The feed sends an order again whenever it likes")
 * record OrderPing(String id, String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface NoGrain {
  /** Why there is no key. The catalog shows it. */
  String value();
}
