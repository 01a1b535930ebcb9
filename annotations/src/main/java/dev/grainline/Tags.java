package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tags, for selecting models. Those of a record and of its packages add up.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Tags({"finance", "daily"})
 * record TaggedOrder(@Grain String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface Tags {
  /** The tags. */
  String[] value();
}
