package com.acme.carpool;

import dev.grainline.Json;
import dev.grainline.Source;
import java.time.OffsetDateTime;
import java.util.UUID;

/** The application's table: the status is an enum, and trip and labels are {@code jsonb}. */
@Source("live.journeys")
record LiveJourney(
    UUID uuid, Status status, OffsetDateTime startedAt, Trip trip, @Json String labels) {}
