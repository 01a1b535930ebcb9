package com.acme.shop;

import dev.grainline.Decimal;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.Scd2;
import java.math.BigDecimal;

/**
 * One row per payment.
 *
 * @param amount what the customer paid
 */
@Entity(from = PspPayment.class)
@Scd2
record Payment(
    @Grain @From("id") String paymentId,
    @NotNull String orderId,
    @Min("0") @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
