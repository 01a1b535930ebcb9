package dev.grainline.processor.model;

import dev.grainline.internal.types.ColumnType;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that a component declares.
 *
 * @param operand what it takes from each row, or the user's whole expression; null for a count of
 *     rows
 * @param where which rows it takes in
 * @param zeroIfNone whether it is 0 where SQL gives NULL
 */
public record Aggregation(
    Method method,
    ColumnType type,
    @Nullable Derivation operand,
    @Nullable UserSql where,
    boolean zeroIfNone) {
  /** By its annotation. */
  public enum Method {
    SUM,
    COUNT,
    COUNT_DISTINCT,
    AVERAGE,
    CUSTOM
  }

  /** The user's expression cannot be made to pass over rows, so they must be left out before it. */
  public Optional<UserSql> outerFilter() {
    return Optional.ofNullable(method == Method.CUSTOM ? where : null);
  }

  public Stream<UserSql> userSql() {
    return Stream.concat(
        Stream.ofNullable(
            operand != null && operand.value() instanceof Value.Expression own ? own.sql() : null),
        Stream.ofNullable(where));
  }
}
