package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asserts that no two rows share a value; on a record, a combination of values. Rows with a NULL in
 * it pass.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Example(
 *     @Grain String id,
 *     @Unique String note) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
@Repeatable(Unique.List.class)
public @interface Unique {
  /** On a record: the components. */
  String[] value() default {};

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;

  /** Holds repeated {@link Unique} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
  @interface List {
    /** The annotations. */
    Unique[] value();
  }
}
