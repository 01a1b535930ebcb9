package com.acme.shop;

import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;
import dev.grainline.NotNull;

/** Every product that was ever on sale, so that old order lines still find theirs. */
@Entity(from = CatalogItem.class)
@IncrementalByKey
record Product(@Grain String sku, @NotNull @From("title") String name) {}
