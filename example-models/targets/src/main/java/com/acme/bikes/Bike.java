package com.acme.bikes;

import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;

/** Every bike that was ever in service. */
@Entity(from = FleetFile.class)
@IncrementalByKey
record Bike(@Grain String frame, String model) {}
