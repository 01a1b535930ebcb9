package com.acme.bikes;

import dev.grainline.Grain;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.Seed;

/** The docks. Their codes are text, such as 007 and NA. */
@Seed("seeds/stations.csv")
record Station(@Grain String code, @NotNull String name, @Min("1") int docks) {}
