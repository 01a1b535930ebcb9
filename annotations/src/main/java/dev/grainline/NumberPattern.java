package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Parses numbers as people write them. The pattern looks like the text, with {@code #} or {@code 0}
 * for each digit: {@code #,##0.00}, {@code #.##0,00}, {@code # ##0,00}, {@code #'##0.00} or {@code
 * #,##,##0.00}. Text around the digits, such as a currency sign, must be there. A form for negative
 * numbers may follow a semicolon, as in {@code $#,##0.00;($#,##0.00)}.
 *
 * <p>A value may have fewer decimals than the pattern, and may leave out all marks between groups.
 * One with more decimals, or with a mark in another place, is a bad value.
 *
 * <pre>{@code
 * @FileSource("landing/prices.csv")
 * record Price(
 *     @Grain String id,
 *     @NumberPattern("#.##0,00") @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface NumberPattern {
  /** The pattern. */
  String value();
}
