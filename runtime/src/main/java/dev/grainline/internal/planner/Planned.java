package dev.grainline.internal.planner;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The answer to a request.
 *
 * @param query it has the columns, in their order
 * @param order what follows ORDER BY
 * @param attributes all that it groups or filters by
 * @param tested the type of each name that a filter tests
 */
public record Planned(
    Select query,
    List<Yield> columns,
    List<Expr> order,
    OptionalInt limit,
    List<Attribute> attributes,
    Map<String, ColumnType> tested,
    List<String> explanation) {
  public record Yield(String name, ColumnType type, boolean isMetric) {}
}
