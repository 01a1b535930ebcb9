package com.acme.flights;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Min;
import dev.grainline.NullIf;
import dev.grainline.References;
import java.time.Instant;

/**
 * One row per airport and hour. The local hour would not do as a grain: it comes twice on the night
 * that the clocks go back.
 *
 * @param temperature degrees Fahrenheit
 * @param windSpeed miles per hour
 * @param precipitation inches
 * @param visibility miles
 */
@Entity(from = WeatherFile.class)
record Weather(
    @Grain @References(Airport.class) String origin,
    @Grain @From("timeHour") Instant hour,
    @From("temp") @NullIf("NA") Double temperature,
    @NullIf("NA") Double windSpeed,
    @From("precip") @Min("0") double precipitation,
    @From("visib") @Min("0") double visibility) {}
