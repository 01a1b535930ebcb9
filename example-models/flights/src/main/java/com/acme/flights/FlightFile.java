package com.acme.flights;

import dev.grainline.FileSource;

@FileSource("@{DATA_DIR}/flights.csv")
record FlightFile(
    String year,
    String month,
    String day,
    String depTime,
    String depDelay,
    String arrDelay,
    String carrier,
    String flight,
    String tailnum,
    String origin,
    String dest,
    String distance,
    String timeHour) {}
