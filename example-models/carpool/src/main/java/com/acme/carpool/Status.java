package com.acme.carpool;

import dev.grainline.Stored;

/** How far a journey got in the register's checks. */
enum Status {
  @Stored("pending")
  PENDING,
  @Stored(value = "validated", aliases = "ok")
  VALIDATED,
  @Stored("cancelled")
  CANCELLED
}
