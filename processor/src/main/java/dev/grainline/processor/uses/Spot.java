package dev.grainline.processor.uses;

import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;

/**
 * Something that can use a column, or be used.
 *
 * @param owner the name of a table; of a metric, a dimension or a query, that of its record
 * @param name empty for rows and for a query
 */
public record Spot(Species species, String owner, String name) {
  /** What a spot is. */
  public enum Species {
    COLUMN,
    /** Which rows a table has. Whatever changes that may change all of its columns. */
    ROWS,
    RULE,
    /** What has no bearing on the rows, such as an index or the text of the generated SQL. */
    SETTING,
    METRIC,
    DIMENSION,
    QUERY
  }

  public static Spot column(TableName table, String name) {
    return new Spot(Species.COLUMN, table.toString(), name);
  }

  public static Spot rows(TableName table) {
    return new Spot(Species.ROWS, table.toString(), "");
  }

  public static Spot metric(Metric metric) {
    return new Spot(Species.METRIC, metric.record(), metric.name());
  }

  public String label() {
    return switch (species) {
      case COLUMN -> owner + "." + name;
      case ROWS -> "rows of " + owner;
      case RULE -> "rule " + name + " of " + owner;
      case SETTING -> name + " of " + owner;
      case METRIC -> "metric " + name;
      case DIMENSION -> "dimension " + name + " of " + Identifiers.simpleName(owner);
      case QUERY -> "query " + Identifiers.simpleName(owner);
    };
  }
}
