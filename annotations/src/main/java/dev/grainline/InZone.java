package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The time zone of a {@code LocalDateTime}, or of text without an offset, that becomes an {@code
 * Instant} or {@code OffsetDateTime}. Text is read as UTC without it.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @InZone("Europe/Paris") @From("shipped") Instant shippedAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface InZone {
  /** A zone of the tz database, such as {@code Europe/Paris}. */
  String value();
}
