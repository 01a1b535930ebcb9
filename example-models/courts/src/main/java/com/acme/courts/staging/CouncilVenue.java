package com.acme.courts.staging;

import com.acme.courts.landing.CouncilVenueFile;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Matches;
import dev.grainline.NotNull;
import dev.grainline.Trim;

/** One row per council venue. The spreadsheet ends in a line of totals, which has no ref. */
@Entity(from = CouncilVenueFile.class, where = "ref IS NOT NULL")
public record CouncilVenue(
    @Grain @From("ref") String venueId,
    @NotNull @From("site") @Trim String name,
    @From("town") @Trim String city,
    @Trim @Matches("[0-9]{5}") String postcode) {}
