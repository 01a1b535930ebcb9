package com.acme.flights;

import dev.grainline.Aggregate;
import dev.grainline.Count;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.Sum;

/**
 * Each airline's year.
 *
 * @param meanDelay minutes late at departure, over the flights that left
 */
@Mart(from = Flights.class)
record CarrierSummary(
    @Grain String carrier,
    @From("airline.name") String airline,
    @Count long flights,
    @Sum("distance") long miles,
    @Aggregate("COUNT(*) - COUNT(departure_time)") long cancelled,
    @Aggregate("ROUND(AVG(departure_delay), 1)") Double meanDelay) {}
