package com.acme.bikes;

import dev.grainline.Decimal;
import dev.grainline.Dedupe;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.IncrementalByTime;
import dev.grainline.Max;
import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.References;
import dev.grainline.Tags;
import java.math.BigDecimal;
import java.time.Instant;

/** One row per ride. A report may come up to two days late. */
@Entity(from = AppRide.class, onBadValue = OnBadValue.QUARANTINE)
@Dedupe(latestBy = "reportedAt")
@IncrementalByTime(value = "startedAt", lookback = 2)
@Tags("finance")
record Ride(
    @Grain @From("id") int rideId,
    @References(value = Rider.class, asOf = "startedAt") Integer riderId,
    @From("station") @References(value = Station.class, as = "station") String stationCode,
    Instant startedAt,
    @Max(value = "240", onFail = OnFail.WARN) Integer minutes,
    @Decimal(precision = 8, scale = 2) BigDecimal fare) {}
