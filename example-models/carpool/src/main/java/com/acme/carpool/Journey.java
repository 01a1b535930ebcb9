package com.acme.carpool;

import dev.grainline.Default;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.IncrementalByTime;
import dev.grainline.Index;
import dev.grainline.Json;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.Tags;
import java.time.Instant;
import java.util.UUID;

/**
 * One row per journey, live or archived. Operators may report or cancel one up to a week late.
 *
 * @param labels what the fraud checks noted, as a JSON array
 */
@Entity(
    from = {LiveJourney.class, ArchivedJourney.class},
    name = "trusted.journeys")
@IncrementalByTime(value = "startedAt", lookback = 7, batchSize = 30)
@Tags({"trusted", "journeys"})
@Index("uuid")
@Index({"operator", "startedAt"})
record Journey(
    @Grain UUID uuid,
    Instant startedAt,
    @Default("pending") Status status,
    @NotNull @From("trip.operator") String operator,
    @From("trip.meters") @Min("0") int meters,
    @From("trip.passengers") @Default("1") @Min("1") int passengers,
    @Json @Default("[]") String labels) {}
