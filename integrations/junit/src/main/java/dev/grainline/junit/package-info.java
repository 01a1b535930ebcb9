/** Unit tests of models, in JUnit. Start with {@link dev.grainline.junit.WarehouseTest}. */
package dev.grainline.junit;
