package com.acme.finance;

import com.acme.crm.Account;
import dev.grainline.Decimal;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.NotNull;
import dev.grainline.References;
import java.math.BigDecimal;
import java.time.Instant;

/** One row per invoice. */
@Entity(from = BillingInvoice.class)
record Invoice(
    @Grain @From("id") String invoiceId,
    @References(value = Account.class, asOf = "issuedAt") String accountId,
    @Decimal(precision = 12, scale = 2) BigDecimal amount,
    @NotNull Instant issuedAt) {}
