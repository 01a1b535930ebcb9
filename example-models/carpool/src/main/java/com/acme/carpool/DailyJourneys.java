package com.acme.carpool;

import dev.grainline.Count;
import dev.grainline.Grain;
import dev.grainline.IncrementalByTime;
import dev.grainline.Index;
import dev.grainline.Mart;
import dev.grainline.Sql;
import dev.grainline.Sum;
import dev.grainline.Tags;
import java.time.LocalDate;

/**
 * Validated journeys by day and operator.
 *
 * @param day in UTC
 */
@Mart(from = Journey.class, name = "refined.daily_journeys", where = "status = 'validated'")
@IncrementalByTime(value = "day", lookback = 7, batchSize = 30)
@Tags({"refined", "journeys"})
@Index("day")
record DailyJourneys(
    @Grain @Sql("CAST(started_at AS DATE)") LocalDate day,
    @Grain String operator,
    @Count long journeys,
    @Sum("passengers") long passengers,
    @Sum("meters") long meters) {}
