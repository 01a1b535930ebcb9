package dev.grainline.processor.usersql;

import dev.grainline.internal.metrics.Nature;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.facts.Doubt;
import dev.grainline.processor.usersql.intervals.WholeRead;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * SQL that passed the checks.
 *
 * @param columns of a query; an expression has one. Empty if they are unknown.
 * @param rows the rows that the columns' data belong to
 * @param columnsRead every {@code schema.table.column} that it names
 * @param passing of a predicate, a copy of the rows as they are by then, less those that fail it
 * @param nature of an expression, what kind of aggregate it is as a whole
 */
public record CheckedSql(
    UserSql sql,
    List<SqlValue> columns,
    Rows rows,
    Supplier<Rows> passing,
    List<Relation> relations,
    Set<String> columnsRead,
    Reservations doubts,
    Nature nature) {

  /**
   * Why its numbers may be wrong.
   *
   * @param intervals a reason why loading it by intervals may change them
   * @param windows those of a single expression, for its model to judge
   */
  public record Reservations(
      List<Doubt> aggregates, Optional<Finding> intervals, List<WholeRead> windows) {}

  /** Whether it tells the versions of a history apart. */
  public boolean readsValidityOf(Relation relation) {
    return relation.history()
        && Stream.of(relation.validFrom(), relation.validTo())
            .anyMatch(column -> reads(relation, column));
  }

  private boolean reads(Relation relation, Column column) {
    return columnsRead.contains(relation.name() + "." + column.name());
  }
}
