package com.acme.bikes;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Lower;
import dev.grainline.OneOf;
import dev.grainline.OwnedBy;
import dev.grainline.Scd2;
import dev.grainline.Trim;

/** One row per version of a rider. A version ends when the plan changes, or the rider leaves. */
@Entity(from = AppRider.class)
@Scd2(closeDeleted = true, untracked = "email")
@OwnedBy("growth")
record Rider(
    @Grain @From("id") int riderId,
    @OneOf({"day", "month", "year"}) String plan,
    @Trim @Lower String email) {}
