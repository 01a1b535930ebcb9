package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import java.util.List;
import java.util.function.UnaryOperator;

/** The names and conditions that the merges of a history share. */
sealed interface HistorySql permits HistoryMerge, Observations {
  // No column has these names. Inside a subquery, an engine could take an alias for a column.
  String OLD = Identifiers.HELPER_PREFIX + "old";
  String NEW = Identifiers.HELPER_PREFIX + "new";
  String OTHER = Identifiers.HELPER_PREFIX + "other";
  ColumnType TIME = ColumnType.Scalar.INSTANT;

  Model model();

  default List<String> grain() {
    return model().relation().grain();
  }

  default List<String> columns() {
    return model().relation().columns().stream().map(Column::name).toList();
  }

  default String from() {
    return model().relation().validFrom().name();
  }

  default String to() {
    return model().relation().validTo().name();
  }

  default List<Expr> sameKey(String ours, String theirs) {
    return sameKey(ours, theirs, key -> key);
  }

  default List<Expr> sameKey(String ours, String theirs, UnaryOperator<String> theirColumn) {
    return grain().stream()
        .map(key -> infix(name(theirs, theirColumn.apply(key)), EQUALS, name(ours, key)))
        .toList();
  }
}
