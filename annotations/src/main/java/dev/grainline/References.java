package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A many-to-one link to the whole grain of another record. It is audited, and NULL passes. Models
 * that read this one follow it with paths and flattened components, as a LEFT join.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Sale(
 *     @Grain String id,
 *     @References(value = Customer.class, asOf = "orderedAt") String customerId,
 *     Instant orderedAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
@Repeatable(References.List.class)
public @interface References {
  /** The target. */
  Class<?> value();

  /** The link's name; by default the component's name less a final {@code Id}. */
  String as() default "";

  /** On a record: the key, each part as {@code ours=theirs}, or one name if both are the same. */
  String[] by() default {};

  /** For an {@link Scd2} target: the component whose time picks the version. */
  String asOf() default "";

  /** For an {@link Scd2} target: always take the current version. */
  boolean current() default false;

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;

  /** Holds repeated {@link References} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
  @interface List {
    /** The annotations. */
    References[] value();
  }
}
