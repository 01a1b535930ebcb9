package com.acme.shop;

import dev.grainline.Decimal;
import dev.grainline.Formula;
import dev.grainline.Metrics;
import dev.grainline.Sum;
import java.math.BigDecimal;

/** What was sold. These can be asked for by product, which the metrics of whole orders cannot. */
@Metrics(of = OrderLine.class, time = "order.orderedAt")
record LineMetrics(
    @Sum("quantity") long units,
    @Formula("units / orders") @Decimal(precision = 8, scale = 2) BigDecimal unitsPerOrder) {}
