package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Loads one time range after another. The filter is generated, and the grain is audited across
 * ranges. The model or the project needs a start.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @IncrementalByTime(value = "orderedAt", lookback = 2)
 * @Scheduled(start = "2024-01-01")
 * record OrderEvent(@Grain String id, Instant orderedAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface IncrementalByTime {
  /** The component that holds the time: a {@code LocalDate} or an {@code Instant}. */
  String value();

  /** How many earlier intervals each run loads again, for rows that arrive late. */
  int lookback() default 0;

  /** The most intervals that one statement loads; 0 is no limit. */
  int batchSize() default 0;

  /**
   * Whether an edit keeps the table and takes effect from the next interval. By default SQLMesh
   * builds the table again from its start. Under dbt an edit always keeps it.
   */
  boolean forwardOnly() default false;
}
