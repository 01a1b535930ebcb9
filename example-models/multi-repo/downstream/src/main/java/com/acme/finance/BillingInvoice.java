package com.acme.finance;

import dev.grainline.Source;
import java.time.Instant;

@Source("bronze.billing__invoices")
record BillingInvoice(String id, String accountId, String amount, Instant issuedAt) {}
