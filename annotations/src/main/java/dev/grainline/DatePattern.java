package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Parses text that is not ISO 8601. The letters are those of {@link
 * java.time.format.DateTimeFormatter}: {@code yyyy uuuu yy M MM MMM MMMM d dd H HH h hh a mm ss},
 * one to six {@code S}, and {@code XX XXX Z} for an offset. Month names are English.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @DatePattern("dd/MM/yyyy") @From("due") LocalDate dueOn) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface DatePattern {
  /** The pattern. */
  String value();
}
