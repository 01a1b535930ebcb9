@Project(name = "plots", start = "2024-01-01", dialect = Dialect.POSTGRES)
package dev.grainline.junit.plots;

import dev.grainline.Dialect;
import dev.grainline.Project;
