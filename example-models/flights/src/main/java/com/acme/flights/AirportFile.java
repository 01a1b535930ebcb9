package com.acme.flights;

import dev.grainline.FileSource;

@FileSource("@{DATA_DIR}/airports.csv")
record AirportFile(String faa, String name, String lat, String lon, String tzone) {}
