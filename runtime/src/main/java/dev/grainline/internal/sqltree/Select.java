package dev.grainline.internal.sqltree;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query.
 *
 * @param from a table name or any other table expression
 * @param where conditions that must all hold
 * @param union further branches of a {@code UNION ALL}
 */
public record Select(
    List<Cte> with,
    List<Item> items,
    @Nullable Aliased from,
    List<Join> joins,
    List<Expr> where,
    List<Expr> groupBy,
    @Nullable Expr having,
    List<Select> union) {

  /** A named query. */
  public record Cte(String name, Select query) {}

  /** An output column. */
  public record Item(Expr value, String name) {}

  /** A table expression under an alias, which may name its columns. An empty alias is none. */
  public record Aliased(Expr table, String alias, List<String> columns) {
    public Aliased(Expr table, String alias) {
      this(table, alias, List.of());
    }
  }

  /** A left join, or a cross join if there are no conditions. */
  public record Join(Aliased table, List<Expr> on) {}

  public static Select of(List<Item> items, @Nullable Aliased from) {
    return new Select(List.of(), items, from, List.of(), List.of(), List.of(), null, List.of());
  }

  /** The user's whole query, which stands for itself: one with no columns of ours. */
  public static Select written(Expr query) {
    return of(List.of(), new Aliased(query, ""));
  }

  /** Some columns of a table, as they are. */
  public static Select columns(List<String> names, Expr table, String alias) {
    return of(
        names.stream().map(name -> new Item(Exprs.name(alias, name), name)).toList(),
        new Aliased(table, alias));
  }

  /** In brackets, for a FROM clause. */
  public Aliased as(String alias) {
    return new Aliased(new Expr.Subquery("", this), alias);
  }

  public Select with(List<Cte> ctes) {
    return new Select(List.copyOf(ctes), items, from, joins, where, groupBy, having, union);
  }

  public Select selecting(List<Item> columns) {
    return new Select(with, List.copyOf(columns), from, joins, where, groupBy, having, union);
  }

  public Select joining(List<Join> tables) {
    return new Select(with, items, from, List.copyOf(tables), where, groupBy, having, union);
  }

  public Select where(List<Expr> more) {
    return new Select(
        with,
        items,
        from,
        joins,
        Stream.concat(where.stream(), more.stream()).toList(),
        groupBy,
        having,
        union);
  }

  public Select groupedBy(List<Expr> keys, @Nullable Expr condition) {
    return new Select(with, items, from, joins, where, List.copyOf(keys), condition, union);
  }

  public Select unionAll(List<Select> branches) {
    return new Select(with, items, from, joins, where, groupBy, having, List.copyOf(branches));
  }
}
