package com.acme.shop;

import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.View;
import java.math.BigDecimal;

/** Each order line, with its product and the country that it went to. */
@Mart(from = OrderLine.class)
@View
record Sales(
    @Grain String orderId,
    @Grain int lineNumber,
    Product product,
    @From("order.customer.country.name") String country,
    int quantity,
    BigDecimal amount) {}
