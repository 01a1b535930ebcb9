package com.acme.courts.foundation;

import dev.grainline.Stored;

/** Whether a slot can still be booked. */
public enum Availability {
  @Stored(
      value = "free",
      aliases = {"open", "available"})
  FREE,
  @Stored(value = "booked", aliases = "taken")
  BOOKED
}
