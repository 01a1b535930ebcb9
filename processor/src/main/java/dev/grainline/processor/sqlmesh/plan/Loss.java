package dev.grainline.processor.sqlmesh.plan;

/**
 * An edit that would lose or corrupt what a model has accumulated.
 *
 * @param column the column at stake; empty if it is the whole model
 * @param message the cause and the safe way
 */
public record Loss(String model, String column, String message) {}
