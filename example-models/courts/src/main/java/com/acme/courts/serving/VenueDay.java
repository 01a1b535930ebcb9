package com.acme.courts.serving;

import com.acme.courts.foundation.FctSlot;
import dev.grainline.Aggregate;
import dev.grainline.Count;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.Sql;
import dev.grainline.Sum;
import java.time.LocalDate;

/**
 * One row per venue and day with slots.
 *
 * @param day in UTC
 */
@Mart(from = FctSlot.class)
public record VenueDay(
    @Grain String venueKey,
    @Grain @Sql("CAST(starts_at AS DATE)") LocalDate day,
    @From("venue.name") String venue,
    @Count long slots,
    @Aggregate("COUNT(*) FILTER (WHERE availability = 'booked')") long booked,
    @Sum("minutes") long minutesOffered) {}
