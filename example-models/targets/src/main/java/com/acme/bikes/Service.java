package com.acme.bikes;

import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.NotNull;
import dev.grainline.Scd2;
import java.time.Instant;

/** One row per stretch between two services of a bike. */
@Entity(from = FleetFile.class)
@Scd2(updatedAt = "servicedAt")
record Service(@Grain String frame, @NotNull Instant servicedAt) {}
