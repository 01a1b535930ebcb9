package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.template;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Moment;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import java.util.List;

/** The stretch of time that one run loads into a time-incremental table. */
public final class LoadInterval {
  private static final String LOADED = "loaded";

  private LoadInterval() {}

  /** Those rows of the table that lie in it. */
  public static Expr rows(Expr table, List<Column> columns, Model model, Kind.ByTime kind) {
    Expr inside = holds(name(LOADED, kind.column()), model.relation().column(kind.column()).type());
    return new Expr.Subquery(
        "",
        Select.columns(columns.stream().map(Column::name).toList(), table, LOADED)
            .where(List.of(inside)));
  }

  /** 0 for all at once. Only the user's own SQL can tell one batch from several. */
  public static int batchSize(Model model) {
    return model.kind() instanceof Kind.ByTime byTime && model.querySql().findAny().isPresent()
        ? byTime.batchSize()
        : 0;
  }

  static Expr holds(Expr time, ColumnType type) {
    return template(
        "{} BETWEEN {} AND {}", time, bound(Moment.Edge.START, type), bound(Moment.Edge.END, type));
  }

  static Expr bound(Moment.Edge edge, ColumnType type) {
    return new Hole.RunTime(
        new Moment(
            edge,
            type == ColumnType.Scalar.DATE ? Moment.Notation.DATE : Moment.Notation.TIMESTAMP));
  }
}
