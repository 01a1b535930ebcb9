/** How and when a table is loaded. */
package dev.grainline.processor.resolve.loading;
