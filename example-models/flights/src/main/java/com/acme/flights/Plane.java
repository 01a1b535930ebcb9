package com.acme.flights;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Min;
import dev.grainline.NullIf;

/** One row per aircraft in the FAA's registry. */
@Entity(from = PlaneFile.class)
record Plane(
    @Grain @From("tailnum") String tailNumber,
    @From("year") @NullIf("NA") Integer yearBuilt,
    String manufacturer,
    String model,
    @Min("1") int seats) {}
