package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An MD5 surrogate key of other components of this record, the same on every engine. One component
 * gives its plain MD5. Several are joined so that no two combinations give one text, and NULL is
 * not empty.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     String status,
 *     @Hash({"id", "status"}) String statusKey) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Hash {
  /** The components, in order. */
  String[] value();
}
