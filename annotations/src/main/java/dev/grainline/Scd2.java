package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps every version of each row, with {@code valid_from} and {@code valid_to} (half-open, UTC,
 * NULL while current). Audits run on {@code <table>__staged} first, so a bad load never reaches
 * history.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Scd2(untracked = "note")
 * record OrderHistory(@Grain String id, String status, String note) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Scd2 {
  /** An {@code Instant} whose advance opens a version. By default any changed column does. */
  String updatedAt() default "";

  /** Components whose change opens no version; they refresh when one opens. */
  String[] untracked() default {};

  /** Whether a key that leaves the input has its version closed. */
  boolean closeDeleted() default false;

  /**
   * An {@code Instant} or a {@code LocalDate} that dates a snapshot. The input then has one row per
   * key and snapshot, and a version starts at the snapshot that first shows a change.
   */
  String observedAt() default "";

  /** The name of the column that says when a version starts. */
  String validFrom() default "valid_from";

  /** The name of the column that says when it ends. */
  String validTo() default "valid_to";
}
