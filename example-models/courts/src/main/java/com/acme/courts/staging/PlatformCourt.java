package com.acme.courts.staging;

import com.acme.courts.landing.PlatformVenueFile;
import dev.grainline.Dedupe;
import dev.grainline.Default;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Lower;
import dev.grainline.Trim;
import dev.grainline.Unnest;
import java.time.Instant;

/** One row per court, from the latest export that lists it. */
@Entity(from = PlatformVenueFile.class)
@Unnest("resources")
@Dedupe(latestBy = "exportedAt")
public record PlatformCourt(
    @Grain @From("id") String venueId,
    @Grain @From("resources.id") String courtId,
    @From("resources.sport") @Trim @Lower String sport,
    @From("resources.indoor") @Default("false") boolean indoor,
    Instant exportedAt) {}
