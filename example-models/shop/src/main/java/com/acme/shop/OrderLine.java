package com.acme.shop;

import dev.grainline.Audit;
import dev.grainline.Check;
import dev.grainline.Decimal;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Min;
import dev.grainline.References;
import dev.grainline.Sql;
import java.math.BigDecimal;

/**
 * One row per line of an order.
 *
 * @param amount what the store charged for the line
 */
@Entity(from = StoreLine.class)
@Check(name = "priced_right", sql = "ABS(amount - quantity * unit_price) <= 0.01")
@Audit(
    name = "add_up_to_order",
    query =
        """
        SELECT o.order_id
        FROM silver."order" AS o
        LEFT JOIN @this_model AS l ON l.order_id = o.order_id
        GROUP BY o.order_id, o.amount, o.shipping
        HAVING o.amount <> o.shipping + COALESCE(SUM(l.amount), 0)
        """)
record OrderLine(
    @Grain @From("orderRef") @References(Order.class) String orderId,
    @Grain int lineNumber,
    @References(value = Product.class, as = "product") String sku,
    @Min("1") int quantity,
    @Sql("unit_cents * 0.01") @Decimal(precision = 12, scale = 2) BigDecimal unitPrice,
    @Sql("total_cents * 0.01") @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
