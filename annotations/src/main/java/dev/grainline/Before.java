package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Statements that the target runs before it evaluates the model. They are passed on unchecked.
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
@Repeatable(Before.List.class)
public @interface Before {
  /** The statements, in order. */
  String[] value();

  /** The tools that they are for; by default, all. */
  TargetTool[] target() default {};

  /** Holds repeated {@link Before} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations. */
    Before[] value();
  }
}
