/** Asks for metrics at run time. Start with {@link dev.grainline.runtime.MetricPlanner}. */
package dev.grainline.runtime;
