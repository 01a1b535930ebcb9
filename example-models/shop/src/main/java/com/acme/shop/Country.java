package com.acme.shop;

import dev.grainline.Grain;
import dev.grainline.NotNull;
import dev.grainline.Seed;

/** The countries that the shop delivers to. */
@Seed("seeds/countries.csv")
record Country(@Grain String code, @NotNull String name) {}
