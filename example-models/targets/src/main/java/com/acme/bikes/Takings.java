package com.acme.bikes;

import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Each day's takings, by the plan that the rider had at the time. */
@Mart(from = RideMetrics.class)
record Takings(
    @Grain @From("time.day") LocalDate day,
    @Grain @From("rider.plan") String plan,
    BigDecimal revenue,
    long rides,
    BigDecimal averageFare) {}
