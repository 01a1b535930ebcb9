package com.acme.courts.foundation;

import com.acme.courts.staging.CouncilVenue;
import com.acme.courts.staging.PlatformVenue;
import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.Hash;
import dev.grainline.Sql;

/**
 * One row per venue of either provider.
 *
 * @param venueId the provider's own; both use some of the same
 */
@Entity(from = {PlatformVenue.class, CouncilVenue.class})
public record DimVenue(
    @Grain @Hash({"provider", "venueId"}) String venueKey,
    @Sql(value = "'platform'", source = PlatformVenue.class)
        @Sql(value = "'council'", source = CouncilVenue.class)
        String provider,
    String venueId,
    String name,
    String city,
    String postcode) {}
