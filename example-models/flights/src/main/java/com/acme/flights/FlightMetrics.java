package com.acme.flights;

import dev.grainline.Avg;
import dev.grainline.Count;
import dev.grainline.CountDistinct;
import dev.grainline.Decimal;
import dev.grainline.Formula;
import dev.grainline.Metrics;
import dev.grainline.Running;
import dev.grainline.Sum;
import dev.grainline.TimeAxis;
import dev.grainline.TimeGrain;
import dev.grainline.Where;
import java.math.BigDecimal;

/**
 * Departures, by the days on which New York saw them.
 *
 * @param meanDelay minutes late at departure, over the flights that left
 */
@Metrics(of = Flight.class, time = "timeHour")
@TimeAxis(zone = "America/New_York")
record FlightMetrics(
    @Count long flights,
    @Sum("distance") long miles,
    @Count @Where("departure_time IS NULL") long cancelled,
    @Avg("departureDelay") @Decimal(precision = 6, scale = 1) BigDecimal meanDelay,
    @CountDistinct("tailNumber") long planes,
    @Formula("100 * cancelled / flights") @Decimal(precision = 5, scale = 2)
        BigDecimal percentCancelled,
    @Running(value = "flights", within = TimeGrain.YEAR) long flightsToDate) {}
