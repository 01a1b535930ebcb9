package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Statements that SQLMesh runs before it evaluates the model. They are passed on unchecked.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Before("SET threads = 2")
 * record SlowOrder(@Grain String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Before {
  /** The statements, in order. */
  String[] value();
}
