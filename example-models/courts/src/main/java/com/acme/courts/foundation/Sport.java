package com.acme.courts.foundation;

import dev.grainline.Stored;

/** What a court is for. */
public enum Sport {
  @Stored(value = "padel", aliases = "paddle")
  PADEL,
  @Stored(value = "tennis", aliases = "lawn tennis")
  TENNIS,
  @Stored("squash")
  SQUASH
}
