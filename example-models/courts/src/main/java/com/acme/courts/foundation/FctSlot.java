package com.acme.courts.foundation;

import com.acme.courts.staging.Slot;
import dev.grainline.Decimal;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Hash;
import dev.grainline.NotNull;
import dev.grainline.References;
import dev.grainline.Sql;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * One row per offer of a court. The same start may be offered in several lengths.
 *
 * @param price euros; missing if the venue does not publish it
 */
@Entity(from = Slot.class)
@References(
    value = DimCourt.class,
    as = "court",
    by = {"venueId", "courtId"})
public record FctSlot(
    @Grain @Hash({"provider", "venueId"}) @References(value = DimVenue.class, as = "venue")
        String venueKey,
    @Grain String courtId,
    @Grain Instant startsAt,
    @Grain int minutes,
    @Sql("'platform'") String provider,
    String venueId,
    @Sql("price_cents * 0.01") @Decimal(precision = 12, scale = 2) BigDecimal price,
    @NotNull @From("status") Availability availability) {}
