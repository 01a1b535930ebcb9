package dev.grainline.processor.resolve.references;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * The value that a path leads to.
 *
 * @param declared its type as its record declares it
 * @param raw the type that it arrives in; a scalar inside JSON arrives as text
 */
public record Located(Value value, ColumnType declared, ColumnType raw, Datum datum) {

  /** The value in its declared type, for SQL and for aggregates. */
  public Derivation asDeclared() {
    boolean foreignEnum =
        value instanceof Value.Read read
            && read.foreign()
            && declared instanceof ColumnType.Enumerated;
    if (foreignEnum) {
      return new Derivation(value, ColumnType.Scalar.TEXT, ColumnType.Scalar.TEXT);
    }
    return new Derivation(
        value,
        raw,
        declared.equals(ColumnType.Decimal.UNSIZED) ? new ColumnType.Decimal(28, 9) : declared);
  }

  /** The digits that a component without {@code @Decimal} can take over. */
  public @Nullable ColumnType inheritable() {
    return declared.element().equals(ColumnType.Decimal.UNSIZED) ? null : declared;
  }
}
