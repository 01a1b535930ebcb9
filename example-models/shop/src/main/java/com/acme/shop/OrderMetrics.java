package com.acme.shop;

import dev.grainline.Count;
import dev.grainline.CountDistinct;
import dev.grainline.Decimal;
import dev.grainline.Formula;
import dev.grainline.Metrics;
import dev.grainline.Previous;
import dev.grainline.Running;
import dev.grainline.Sum;
import dev.grainline.TimeGrain;
import java.math.BigDecimal;

/**
 * What the shop's orders come to.
 *
 * @param revenue the lines plus shipping
 * @param buyers the customers who ordered, each counted once
 */
@Metrics(of = Order.class, time = "orderedAt")
record OrderMetrics(
    @Sum("amount") BigDecimal revenue,
    @Sum("shipping") BigDecimal shipping,
    @Count long orders,
    @CountDistinct("customerId") long buyers,
    @Formula("revenue / orders") @Decimal(precision = 12, scale = 2) BigDecimal averageOrder,
    @Previous(value = "revenue", by = TimeGrain.MONTH) BigDecimal revenueMonthAgo,
    @Running(value = "revenue", within = TimeGrain.YEAR) BigDecimal revenueToDate) {}
