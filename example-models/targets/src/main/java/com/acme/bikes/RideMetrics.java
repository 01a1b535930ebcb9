package com.acme.bikes;

import dev.grainline.Count;
import dev.grainline.CountDistinct;
import dev.grainline.Decimal;
import dev.grainline.Formula;
import dev.grainline.Metrics;
import dev.grainline.Sum;
import java.math.BigDecimal;

/** What the rides come to. */
@Metrics(of = Ride.class, time = "startedAt")
record RideMetrics(
    @Sum("fare") BigDecimal revenue,
    @Count long rides,
    @CountDistinct("riderId") long riders,
    @Formula("revenue / rides") @Decimal(precision = 8, scale = 2) BigDecimal averageFare) {}
