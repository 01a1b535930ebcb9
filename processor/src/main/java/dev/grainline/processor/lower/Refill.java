package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.table;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import java.util.List;

/**
 * For each kind, all that a step's table holds once the query's rows have gone into it.
 *
 * @param isFirst whether the table has never been loaded
 */
public record Refill(
    SqlDialect dialect, Model model, Build.TableStep step, Select load, boolean isFirst)
    implements Kind.KindCases<Select> {
  private static final String OLD = Identifiers.HELPER_PREFIX + "old";
  private static final String NEW = Identifiers.HELPER_PREFIX + "new";

  @Override
  public Select of(Kind.Full unused) {
    return load;
  }

  @Override
  public Select of(Kind.AsView unused) {
    return load;
  }

  @Override
  public Select of(Kind.ByKey unused) {
    List<Expr> sameKey =
        model.relation().grain().stream()
            .map(key -> infix(name(NEW, key), EQUALS, name(OLD, key)))
            .toList();
    return loaded()
        .unionAll(
            List.of(
                stored().where(List.of(new Expr.Subquery("NOT EXISTS", loaded().where(sameKey))))));
  }

  @Override
  public Select of(Kind.ByTime byTime) {
    ColumnType type = model.relation().column(byTime.column()).type();
    return loaded()
        .where(List.of(LoadInterval.holds(name(NEW, byTime.column()), type)))
        .unionAll(
            List.of(
                stored()
                    .where(List.of(not(LoadInterval.holds(name(OLD, byTime.column()), type))))));
  }

  @Override
  public Select of(Kind.History history) {
    return new HistoryMerge(dialect, model, history).of(load, isFirst);
  }

  private Select loaded() {
    return Select.columns(columns(), new Expr.Subquery("", load), NEW);
  }

  private Select stored() {
    return Select.columns(columns(), table(step.table()), OLD);
  }

  private List<String> columns() {
    return step.columns().stream().map(Column::name).toList();
  }
}
