package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Part of the key. The marked components are unique together and, aggregates aside, never NULL. A
 * breach fails the run.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record DailyStatus(@Grain String id, @Grain Instant orderedAt, String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Grain {}
