package com.acme.shop;

import dev.grainline.Source;

/** What is on sale today. */
@Source("bronze.store__catalog")
record CatalogItem(String sku, String title) {}
