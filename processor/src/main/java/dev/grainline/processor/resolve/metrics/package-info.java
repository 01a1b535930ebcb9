/** Metrics, and the marts and queries that ask for them. */
package dev.grainline.processor.resolve.metrics;
