@Project(name = "stock", start = "2024-01-01")
package dev.grainline.junit.stock;

import dev.grainline.Project;
