@Project(name = "sample", start = "2024-01-01", variables = "LEAST=-5", macros = "mine=INT")
package dev.grainline.junit.sample;

import dev.grainline.Project;
