package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a column a type of the engine's own, for which there is no Java type. Its values are passed
 * on untouched. The component's Java type only says how readers and model tests see them.
 *
 * <pre>{@code
 * @Source("raw.parcels")
 * record Example(
 *     @Grain String id,
 *     @SqlType("geometry") String outline) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface SqlType {
  /** The type as {@code CREATE TABLE} takes it, with no constraint or default. */
  String value();
}
