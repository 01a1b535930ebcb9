package com.acme.flights;

import dev.grainline.FileSource;

@FileSource("@{DATA_DIR}/airlines.csv")
record AirlineFile(String carrier, String name) {}
