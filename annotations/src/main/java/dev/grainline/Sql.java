package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Computes a value with a SQL expression over the input's columns and, as {@code customer.segment},
 * those of its references. The compiler checks it.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * record Total(
 *     @Grain String id,
 *     @Sql("cents * 0.01") @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
@Repeatable(Sql.List.class)
public @interface Sql {
  /** The expression, in the project's dialect. */
  String value();

  /** The input of a union that this applies to; by default, every input without one of its own. */
  Class<?> source() default void.class;

  /** Holds repeated {@link Sql} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
  @interface List {
    /** The annotations. */
    Sql[] value();
  }
}
