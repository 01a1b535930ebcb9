package com.acme.flights;

import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.Length;
import dev.grainline.NotNull;

/** One row per airline. */
@Entity(from = AirlineFile.class)
record Airline(@Grain @Length(min = 2, max = 2) String carrier, @NotNull String name) {}
