package com.acme.shop;

import dev.grainline.Decimal;
import dev.grainline.Dedupe;
import dev.grainline.Default;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.NotNull;
import dev.grainline.References;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * One row per order, as its latest event has it.
 *
 * @param amount the lines plus shipping
 * @param shipping charged once for the whole order
 */
@Entity(from = OrderEvent.class)
@Dedupe(latestBy = "receivedAt")
record Order(
    @Grain @From("orderRef") String orderId,
    @From("payload.customer.ref") @References(value = Customer.class, asOf = "orderedAt")
        String customerId,
    @From("payload.total") @Decimal(precision = 12, scale = 2) BigDecimal amount,
    @From("payload.shipping") @Default("0") @Decimal(precision = 12, scale = 2) BigDecimal shipping,
    @NotNull @From("occurredAt") Instant orderedAt) {}
