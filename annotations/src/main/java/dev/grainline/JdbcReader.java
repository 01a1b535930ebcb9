package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates the class {@code <Record>Table} in the record's package: the names of the table and its
 * columns, and {@code read}, {@code list} and {@code stream} to get its rows as records. That class
 * needs only {@code java.sql}.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * @JdbcReader
 * record OrderTotal(@Grain String customerId, @Count long orders) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface JdbcReader {}
