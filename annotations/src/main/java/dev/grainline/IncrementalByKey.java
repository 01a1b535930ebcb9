package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Merges each load into the table by the grain. Keys that the input has let go stay. Audits run on
 * {@code <table>__staged} first, so a bad load never reaches the table.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @IncrementalByKey
 * record LatestOrder(@Grain String id, String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface IncrementalByKey {}
