package com.acme.bikes;

import dev.grainline.FileSource;
import java.time.Instant;

/** The workshop's list of the bikes in service. */
@FileSource("../landing/fleet.csv")
record FleetFile(String frame, String model, Instant servicedAt) {}
