package com.acme.courts.staging;

import com.acme.courts.landing.PlatformVenueFile;
import dev.grainline.Dedupe;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.NotNull;
import dev.grainline.NullIf;
import dev.grainline.Trim;
import java.time.Instant;

/** One row per venue of the booking platform, from its latest export. */
@Entity(from = PlatformVenueFile.class)
@Dedupe(latestBy = "exportedAt")
public record PlatformVenue(
    @Grain @From("id") String venueId,
    @NotNull @Trim String name,
    @From("address.city") @Trim String city,
    @From("address.postcode") @Trim @NullIf({"", "n/a"}) String postcode,
    Instant exportedAt) {}
