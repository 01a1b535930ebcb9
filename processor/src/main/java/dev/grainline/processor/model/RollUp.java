package dev.grainline.processor.model;

import java.util.Map;

/**
 * Aggregates of the rows that refer to a row of a model's input. The model reads them as columns of
 * a joined table.
 *
 * @param name stands for that table, where a reference's name would
 * @param rows the referring table
 * @param keys for each column of the input, the value that must equal it
 * @param columns by name
 */
public record RollUp(
    String name, Branch rows, Map<Column, Derivation> keys, Map<String, Aggregation> columns) {}
