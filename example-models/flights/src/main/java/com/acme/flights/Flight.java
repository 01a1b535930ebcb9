package com.acme.flights;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.NullIf;
import dev.grainline.OnFail;
import dev.grainline.References;
import java.time.Instant;

/**
 * One row per scheduled departure. The date would not do in the grain: some flight numbers leave
 * twice in a day.
 *
 * @param timeHour the hour of the scheduled departure
 * @param departureTime the local time as HHMM; missing if the flight was cancelled
 * @param departureDelay minutes; negative if early
 * @param arrivalDelay minutes; negative if early
 * @param distance miles
 */
@Entity(from = FlightFile.class)
@References(
    value = Weather.class,
    as = "weather",
    by = {"origin", "timeHour=hour"},
    onFail = OnFail.WARN)
record Flight(
    @Grain @References(value = Airline.class, as = "airline") String carrier,
    @Grain @From("flight") int flightNumber,
    @Grain Instant timeHour,
    @NotNull @References(Airport.class) String origin,
    @NotNull @From("dest") @References(value = Airport.class, onFail = OnFail.WARN)
        String destination,
    @From("tailnum")
        @NullIf("NA")
        @References(value = Plane.class, as = "plane", onFail = OnFail.WARN)
        String tailNumber,
    @From("depTime") @NullIf("NA") Integer departureTime,
    @From("depDelay") @NullIf("NA") Integer departureDelay,
    @From("arrDelay") @NullIf("NA") Integer arrivalDelay,
    @Min("1") int distance) {}
