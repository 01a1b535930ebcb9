package com.acme.shop;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Lower;
import dev.grainline.NotNull;
import dev.grainline.OneOf;
import dev.grainline.References;
import dev.grainline.Scd2;
import dev.grainline.Trim;
import dev.grainline.Upper;
import java.time.Instant;

/**
 * One row per version of a customer.
 *
 * @param updatedAt when the CRM saved this version
 */
@Entity(from = CrmCustomer.class)
@Scd2(updatedAt = "updatedAt")
record Customer(
    @Grain @From("id") String customerId,
    @Trim @Lower String email,
    @NotNull @OneOf({"consumer", "business", "partner"}) String segment,
    @From("country") @Upper @References(value = Country.class, as = "country") String countryCode,
    @NotNull Instant updatedAt) {}
