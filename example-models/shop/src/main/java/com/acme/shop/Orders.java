package com.acme.shop;

import dev.grainline.DateRole;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import java.math.BigDecimal;

/** Each order, with the customer as they were when they placed it. */
@Mart(from = Order.class)
record Orders(
    @Grain String orderId,
    BigDecimal amount,
    Customer customer,
    @From("orderedAt") DateRole ordered) {}
