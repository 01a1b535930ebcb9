package com.acme.crm;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.Lower;

/** One row per plan on the price list. */
@Entity(from = CrmPlan.class)
public record Plan(@Grain @From("code") String planId, @Lower String family) {}
