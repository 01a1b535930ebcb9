package com.acme.finance;

import com.acme.crm.Account;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import java.math.BigDecimal;

/** Each invoice, with the account as it was when the invoice was issued. */
@Mart(from = Invoice.class)
record Invoices(
    @Grain String invoiceId,
    BigDecimal amount,
    Account account,
    @From("account.plan.family") String family) {}
