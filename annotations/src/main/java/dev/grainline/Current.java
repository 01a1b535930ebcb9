package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Reads only the current versions of the model's {@link Scd2} input.
 *
 * <pre>{@code
 * @Mart(from = Customer.class)
 * @Current
 * record Customers(@Grain String customerId, String segment) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Current {}
