package com.acme.carpool;

import dev.grainline.Source;

/** Journeys that were moved out of the application. Every column is text. */
@Source("archive.journeys")
record ArchivedJourney(String uuid, String status, String startedAt, Trip trip, String labels) {}
