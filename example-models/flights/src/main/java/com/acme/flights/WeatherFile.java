package com.acme.flights;

import dev.grainline.FileSource;

/** Year, month, day and hour are New York's; {@code timeHour} is the same hour in UTC. */
@FileSource("@{DATA_DIR}/weather.csv")
record WeatherFile(
    String origin,
    String year,
    String month,
    String day,
    String hour,
    String temp,
    String windSpeed,
    String precip,
    String visib,
    String timeHour) {}
