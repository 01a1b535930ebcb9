package com.acme.crm;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.References;
import dev.grainline.Scd2;

/** One row per version of a customer's account. */
@Entity(from = CrmAccount.class)
@Scd2
public record Account(
    @Grain @From("id") String accountId,
    String name,
    @From("planCode") @References(Plan.class) String planId) {}
