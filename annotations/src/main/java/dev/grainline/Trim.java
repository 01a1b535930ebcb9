package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Removes spaces, tabs, line ends and no-break spaces around the text. It is the first clean-up.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @Trim String note) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Trim {}
