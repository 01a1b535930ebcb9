package dev.grainline.processor.model;

import dev.grainline.TimeGrain;
import dev.grainline.internal.types.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The way from a raw value to a column's value, for one input.
 *
 * @param from the type of the raw value
 * @param to the type that it converts to
 * @param period if given, the converted value is then truncated to a date
 */
public record Derivation(
    Value value, ColumnType from, Cleanups cleanups, ColumnType to, @Nullable TimeGrain period) {

  public Derivation(Value value, ColumnType from, ColumnType to) {
    this(value, from, Cleanups.NONE, to, null);
  }

  /** Whether the value can fail to convert. */
  public boolean parses() {
    boolean unchecked = value instanceof Value.Read read && read.foreign();
    return parses(from, to)
        || (unchecked && (to instanceof ColumnType.Enumerated || to == ColumnType.Scalar.DURATION))
        || (from.isUnknown() && needsCheck(to));
  }

  /**
   * Whether SQL can give what it does not hold: an interval with months, or a value past a size.
   */
  public static boolean needsCheck(ColumnType type) {
    return type == ColumnType.Scalar.DURATION
        || (type instanceof ColumnType.Native own && own.isSized());
  }

  public static boolean parses(ColumnType from, ColumnType to) {
    if (from instanceof ColumnType.ListOf source && to instanceof ColumnType.ListOf target) {
      return parses(source.element(), target.element());
    }
    return from.isText()
        ? to != ColumnType.Scalar.TEXT && !from.equals(to)
        : from.isJson() && to instanceof ColumnType.ListOf;
  }
}
