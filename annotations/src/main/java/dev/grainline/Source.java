package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A table that someone else loads. The record lists only the columns in use.
 *
 * <pre>{@code
 * @Source("bronze.psp__payments")
 * record PspPayment(String id, String orderId, String amount) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Source {
  /** {@code schema.table} or {@code catalog.schema.table}, as the engine stores it. */
  String value();

  /** True if SQLMesh or dbt knows the table already, so that nothing is emitted for it. */
  boolean managed() default false;
}
