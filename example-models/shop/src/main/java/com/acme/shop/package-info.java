/** A small web shop: payments and customers with history, orders, and revenue. */
@Project(name = "shop", start = "2024-01-01")
package com.acme.shop;

import dev.grainline.Project;
