package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Puts the text in lower case, after {@link Trim}.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @Lower String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Lower {}
