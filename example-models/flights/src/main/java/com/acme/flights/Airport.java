package com.acme.flights;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Matches;
import dev.grainline.Max;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.NullIf;

/**
 * One row per airport.
 *
 * @param code the FAA's code
 */
@Entity(from = AirportFile.class)
record Airport(
    @Grain @From("faa") @Matches("[A-Z0-9]{3}") String code,
    @NotNull String name,
    @From("lat") @Min("-90") @Max("90") double latitude,
    @From("lon") @Min("-180") @Max("180") double longitude,
    @From("tzone") @NullIf("NA") String timeZone) {}
