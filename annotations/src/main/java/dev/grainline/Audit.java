package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asserts that a query finds nothing. It selects the offending rows from {@code @this_model}, and
 * may read other tables of the project.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Audit(name = "few_open", query = "SELECT status FROM @this_model GROUP BY 1 HAVING count(*) > 99")
 * record AuditedOrder(@Grain String id, String status) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(Audit.List.class)
public @interface Audit {
  /** Names the audit; unique within the model. */
  String name();

  /** One SELECT in the project's dialect. */
  String query();

  /** What a breach does. */
  OnFail onFail() default OnFail.BLOCK;

  /** False passes the text on unchecked. */
  boolean checked() default true;

  /** Holds repeated {@link Audit} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations. */
    Audit[] value();
  }
}
