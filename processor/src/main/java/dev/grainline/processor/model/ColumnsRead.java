package dev.grainline.processor.model;

import java.util.Set;

/**
 * What a piece of SQL reads of the tables that it names, each as {@code schema.table.column}.
 *
 * @param named those that it certainly reads, be it through a star
 * @param decisive those among them that may decide which rows it gives
 * @param possible others that it may read
 * @param listed those that Grainline names around a table, to hide the undeclared ones
 * @param complete false if it may read any other column too
 */
public record ColumnsRead(
    Set<String> named,
    Set<String> decisive,
    Set<String> possible,
    Set<String> listed,
    boolean complete) {
  public static final ColumnsRead UNKNOWN =
      new ColumnsRead(Set.of(), Set.of(), Set.of(), Set.of(), false);
}
