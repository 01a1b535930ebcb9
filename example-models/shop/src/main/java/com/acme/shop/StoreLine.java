package com.acme.shop;

import dev.grainline.Source;

@Source("bronze.store__order_lines")
record StoreLine(
    String orderRef,
    Integer lineNumber,
    String sku,
    Integer quantity,
    Integer unitCents,
    Integer totalCents) {}
