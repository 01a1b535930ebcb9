package com.acme.shop;

import dev.grainline.Source;
import java.time.Instant;

/** The store sends the whole order again whenever it changes. */
@Source("bronze.store__order_events")
record OrderEvent(String orderRef, String occurredAt, Instant receivedAt, Payload payload) {
  record Payload(Buyer customer, String total, String shipping) {}

  record Buyer(String ref) {}
}
