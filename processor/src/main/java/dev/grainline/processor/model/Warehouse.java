package dev.grainline.processor.model;

import java.util.List;

/**
 * The resolved project.
 *
 * @param models in the order of their names
 * @param upstream the relations of other projects that it knows
 * @param upstreamTables all the tables of those projects, in use here or not
 */
public record Warehouse(
    Settings settings,
    List<Model> models,
    List<Relation> upstream,
    List<OwnedTable> upstreamTables) {}
