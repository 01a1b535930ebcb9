package com.acme.courts.foundation;

import com.acme.courts.staging.PlatformCourt;
import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.NotNull;

/** One row per bookable court. */
@Entity(from = PlatformCourt.class)
public record DimCourt(
    @Grain String venueId, @Grain String courtId, @NotNull Sport sport, boolean indoor) {}
