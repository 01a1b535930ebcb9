package dev.grainline.processor.model;

import dev.grainline.internal.types.ColumnType;
import java.util.List;

/** How a mapped model gets one column. */
public sealed interface Field {

  String name();

  ColumnType type();

  /**
   * A value of each input row.
   *
   * @param derivations one per input
   */
  record Mapped(String name, ColumnType type, List<Derivation> derivations) implements Field {}

  /** An MD5 of other fields. */
  record Hashed(String name, ColumnType type, List<String> parts) implements Field {}

  /** An aggregate of other fields. */
  record Aggregated(String name, Aggregation aggregation) implements Field {
    @Override
    public ColumnType type() {
      return aggregation.type();
    }
  }

  default boolean isAggregate() {
    return this instanceof Aggregated;
  }
}
