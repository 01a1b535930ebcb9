package dev.grainline.processor.format;

import dev.grainline.processor.model.Warehouse;
import java.util.SortedMap;

/**
 * What a compilation gives.
 *
 * @param files the text of each file, by its path in the target's project
 */
public record Output(Warehouse warehouse, SortedMap<String, String> files) {}
