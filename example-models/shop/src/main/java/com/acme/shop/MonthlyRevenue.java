package com.acme.shop;

import dev.grainline.Count;
import dev.grainline.Decimal;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.JdbcReader;
import dev.grainline.Mart;
import dev.grainline.Sum;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Revenue by month, and by the segment that the customer had at the time of each order. */
@Mart(from = Orders.class)
@JdbcReader
record MonthlyRevenue(
    @Grain @From("ordered.month") LocalDate month,
    @Grain @From("customer.segment") String segment,
    @Sum("amount") @Decimal(precision = 18, scale = 2) BigDecimal revenue,
    @Count long orders) {}
