package com.acme.flights;

import dev.grainline.DateRole;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import java.time.Instant;

/** Each flight, with all that is known of its airline, airports, plane and weather. */
@Mart(from = Flight.class)
record Flights(
    @Grain String carrier,
    @Grain int flightNumber,
    @Grain Instant timeHour,
    @From("timeHour") DateRole scheduled,
    Airline airline,
    Airport origin,
    Airport destination,
    Plane plane,
    Weather weather,
    Integer departureTime,
    Integer departureDelay,
    Integer arrivalDelay,
    int distance) {}
