package dev.grainline.internal.planner;

/**
 * A value that a query is given only when it runs.
 *
 * @param isList whether it stands for all the values of an IN
 */
public record Placeholder(String name, boolean isList) {}
