package com.acme.courts.staging;

import com.acme.courts.landing.SlotFile;
import dev.grainline.DatePattern;
import dev.grainline.Dedupe;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.InZone;
import dev.grainline.Lower;
import dev.grainline.Min;
import dev.grainline.NullIf;
import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.Trim;
import java.time.Instant;

/** One row per slot, as last seen. Rows that make no sense go to quarantine. */
@Entity(from = SlotFile.class, onBadValue = OnBadValue.QUARANTINE)
@Dedupe(latestBy = "seenAt")
public record Slot(
    @Grain String venueId,
    @Grain String courtId,
    @Grain @From("starts") @DatePattern("dd/MM/yyyy HH:mm") @InZone("Europe/Paris")
        Instant startsAt,
    @Grain int minutes,
    @Trim @NullIf("-") @Min(value = "0", onFail = OnFail.QUARANTINE) Integer priceCents,
    @Trim @Lower String status,
    Instant seenAt) {}
