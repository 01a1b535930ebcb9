package com.acme.bikes;

import dev.grainline.Source;
import java.time.Instant;

/** Rides as the docks report them: some late, some twice, some with a fare that is no number. */
@Source("raw.rides")
record AppRide(
    int id,
    Integer riderId,
    String station,
    Instant startedAt,
    Integer minutes,
    String fare,
    Instant reportedAt) {}
