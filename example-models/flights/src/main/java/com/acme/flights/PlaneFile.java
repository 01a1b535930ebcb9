package com.acme.flights;

import dev.grainline.FileSource;

@FileSource("@{DATA_DIR}/planes.csv")
record PlaneFile(String tailnum, String year, String manufacturer, String model, String seats) {}
