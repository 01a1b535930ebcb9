package com.acme.courts.landing;

import dev.grainline.FileSource;

/** The booking platform's slots. A slot comes again when its price or status changes. */
@FileSource("@{LANDING_DIR}/slots/*.csv")
public record SlotFile(
    String venueId,
    String courtId,
    String starts,
    String minutes,
    String priceCents,
    String status,
    String seenAt) {}
