package dev.grainline;

import java.time.LocalDate;

/**
 * A date or timestamp as five date columns, flattened with the component's name as prefix. Days are
 * UTC days.
 *
 * <pre>{@code
 * @Mart(from = Order.class)
 * record OrderDates(@Grain String orderId, @From("orderedAt") DateRole ordered) {}
 * }</pre>
 *
 * @param day the day
 * @param week the Monday of its week
 * @param month the first day of its month
 * @param quarter the first day of its quarter
 * @param year the first day of its year
 */
public record DateRole(
    LocalDate day, LocalDate week, LocalDate month, LocalDate quarter, LocalDate year) {}
