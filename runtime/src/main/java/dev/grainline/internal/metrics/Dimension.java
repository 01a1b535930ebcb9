package dev.grainline.internal.metrics;

import dev.grainline.internal.types.ColumnType;

/**
 * A value of each row of a fact.
 *
 * @param origin the {@code schema.table.column} that holds it, and any path inside that
 * @param followsTime whether the fact's time alone determines it
 */
public record Dimension(
    String path, ColumnType type, Fragment value, String origin, boolean followsTime) {
  /** Stands before each step into a JSON document. No column's name holds it. */
  public static final String INSIDE = "@";

  public String column() {
    return origin.split(INSIDE, 2)[0];
  }
}
