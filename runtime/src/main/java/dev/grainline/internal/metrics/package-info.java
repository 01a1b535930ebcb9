/** All that is known of a project's metrics, in SQL of its engine, and the file that holds it. */
package dev.grainline.internal.metrics;
