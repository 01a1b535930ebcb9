package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;
import static dev.grainline.internal.sqltree.InfixOperator.LESS;
import static dev.grainline.internal.sqltree.InfixOperator.PLUS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * For each claim, the query that finds the rows that break it.
 *
 * @param rows the rows to look at
 * @param whole all those rows, where {@code rows} are an interval's
 * @param history whether they are versions
 */
record Offenders(SqlDialect dialect, Model model, Expr rows, Expr whole, boolean history)
    implements Claim.ClaimCases<Select> {
  private static final String ROW = "checked";

  @Override
  public Select of(Claim.AboutRow claim) {
    String row = Breaches.freeAlias(ROW, List.of(claim));
    Breaches breaches = new Breaches(dialect, model, row, model.relation().isForeign());
    return Select.of(List.of(new Select.Item(raw("*"), "")), new Select.Aliased(rows, row))
        .where(List.of(claim.matchRow(breaches)))
        .where(current(row));
  }

  @Override
  public Select of(Claim.OnePerGrain unused) {
    return duplicates(model.relation().grain()).where(current(ROW));
  }

  @Override
  public Select of(Claim.Distinct distinct) {
    return duplicates(distinct.columns())
        .where(distinct.columns().stream().map(column -> isNotNull(name(ROW, column))).toList())
        .where(current(ROW));
  }

  @Override
  public Select of(Claim.FindsNothing audit) {
    return Select.written(
        Values.of(dialect, model.name().toString(), ROW).user(audit.query(), rows));
  }

  @Override
  public Select of(Claim.Timed unused) {
    return new ModelQuery(dialect, model, Slice.UNTIMED).select();
  }

  /** Finds nothing; reading the values is what fails over a bad one. */
  @Override
  public Select of(Claim.Converts readable) {
    Expr total =
        new Expr.Infix(
            PLUS,
            readable.columns().stream().map(column -> call("COUNT", name(ROW, column))).toList());
    return Select.of(
            List.of(new Select.Item(raw("COUNT(*)"), "rows")), new Select.Aliased(rows, ROW))
        .groupedBy(List.of(), infix(total, LESS, raw(0)));
  }

  /** Old versions were judged when they were current. */
  private List<Expr> current(String row) {
    return history ? List.of(isNull(name(row, model.relation().validTo().name()))) : List.of();
  }

  /** Those of a load are looked for within each of its snapshots. */
  private Select duplicates(List<String> unique) {
    List<String> columns =
        Stream.concat(
                unique.stream(), model.kind().snapshotTime().filter(time -> !history).stream())
            .distinct()
            .toList();
    List<Expr> keys = columns.stream().map(column -> name(ROW, column)).toList();
    List<Select.Item> items = new ArrayList<>();
    columns.forEach(column -> items.add(new Select.Item(name(ROW, column), column)));
    items.add(new Select.Item(raw("COUNT(*)"), Identifiers.HELPER_PREFIX + "rows"));
    return Select.of(items, new Select.Aliased(whole, ROW))
        .groupedBy(keys, infix(raw("COUNT(*)"), GREATER, raw(1)));
  }
}
