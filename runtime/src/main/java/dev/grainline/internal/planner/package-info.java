/**
 * Turns a request into one query. {@link dev.grainline.internal.planner.Planner} tells the steps.
 */
package dev.grainline.internal.planner;
