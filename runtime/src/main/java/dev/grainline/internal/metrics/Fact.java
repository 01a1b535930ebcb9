package dev.grainline.internal.metrics;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Select;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table that some metrics aggregate, with all that its references reach.
 *
 * @param record the qualified name of the record that declares the metrics
 * @param joins each after the one that it starts from
 * @param where conditions on every row
 * @param dimensions by path, the nearest first
 * @param tables all that its SQL and that of its metrics can name; the first is its own
 * @param subqueryTables those that {@code where} reads beside the joins
 */
public record Fact(
    String record,
    String alias,
    List<Joined> joins,
    List<Fragment> where,
    Map<String, Dimension> dimensions,
    @Nullable Dimension time,
    Axis axis,
    List<UsedTable> tables,
    List<TableName> subqueryTables) {
  /**
   * A reference that is followed.
   *
   * @param path the names of the references that lead to it, with dots
   * @param query what to read in place of the table
   */
  public record Joined(
      String alias, String path, TableName table, @Nullable Expr query, List<Expr> on) {}

  /**
   * A table, and the qualified name of its record.
   *
   * @param isExternal whether all environments share it
   */
  public record UsedTable(TableName name, String record, boolean isExternal) {}

  public TableName table() {
    return tables.get(0).name();
  }

  public String title() {
    return Identifiers.simpleName(record);
  }

  /**
   * The rows that pass its conditions, with the joins that the fragments need. It has no columns
   * yet.
   */
  public Select rows(Expr from, Stream<Fragment> used) {
    Set<String> needed =
        Stream.concat(used, where.stream())
            .flatMap(fragment -> fragment.joins().stream())
            .collect(toSet());
    return Select.of(List.of(), new Select.Aliased(from, alias))
        .joining(
            joins.stream()
                .filter(join -> needed.contains(join.alias()))
                .map(
                    join ->
                        new Select.Join(
                            new Select.Aliased(
                                join.query() == null ? Exprs.table(join.table()) : join.query(),
                                join.alias()),
                            join.on()))
                .toList())
        .where(where.stream().map(Fragment::sql).toList());
  }
}
