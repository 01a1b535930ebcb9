package com.acme.bikes;

import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.Query;
import dev.grainline.View;

/** The long rides of each station, longest first. */
@Mart
@View
@Query(
    """
    SELECT ride_id, station_code, rank() OVER (PARTITION BY station_code ORDER BY minutes DESC) AS place
    FROM silver.ride
    WHERE minutes >= CAST(@LONG_RIDE AS INT)
    """)
record LongRides(@Grain int rideId, String stationCode, long place) {}
