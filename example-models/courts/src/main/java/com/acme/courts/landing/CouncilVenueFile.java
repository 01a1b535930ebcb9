package com.acme.courts.landing;

import dev.grainline.FileSource;

/** The council's spreadsheet of walk-in venues. */
@FileSource("@{LANDING_DIR}/council/*.csv")
public record CouncilVenueFile(String ref, String site, String town, String postcode) {}
