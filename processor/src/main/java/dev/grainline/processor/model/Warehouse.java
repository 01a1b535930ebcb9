package dev.grainline.processor.model;

import java.util.List;

/**
 * The resolved project.
 *
 * @param models in the order of their names
 * @param upstream the relations of other projects that it knows
 */
public record Warehouse(Settings settings, List<Model> models, List<Relation> upstream) {}
