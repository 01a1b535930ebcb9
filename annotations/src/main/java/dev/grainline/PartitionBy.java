package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Partitions the table on Trino; a timestamp partitions by its day. Other engines leave it out.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @PartitionBy({"status", "orderedAt"})
 * record PartitionedOrder(@Grain String id, String status, Instant orderedAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface PartitionBy {
  /** The components. */
  String[] value();
}
