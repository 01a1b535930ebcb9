package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The column's name, or the key in a JSON document, in place of the component's name in snake_case.
 *
 * <pre>{@code
 * @Source("crm.accounts")
 * record Account(@Column("AccountID") String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Column {
  /** The name. */
  String value();
}
