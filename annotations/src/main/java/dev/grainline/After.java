package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Statements that SQLMesh runs after it evaluates the model. They are passed on unchecked.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @After("ANALYZE @this_model")
 * record AnalyzedOrder(@Grain String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface After {
  /** The statements, in order. */
  String[] value();
}
