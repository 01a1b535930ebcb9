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

  /** The sum of another field; a primitive is zero where SQL gives NULL. */
  record Summed(String name, ColumnType type, String field, boolean zeroIfNone) implements Field {}

  /** The number of rows. */
  record Counted(String name, ColumnType type) implements Field {}

  /** The user's aggregate expression, which reads other fields. */
  record Aggregated(String name, ColumnType type, Derivation derivation) implements Field {}

  default boolean isAggregate() {
    return !(this instanceof Mapped || this instanceof Hashed);
  }
}
