package com.acme.shop;

import dev.grainline.Source;

@Source("bronze.psp__payments")
record PspPayment(String id, String orderId, String amount) {}
