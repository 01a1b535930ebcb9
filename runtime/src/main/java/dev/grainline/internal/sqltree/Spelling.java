package dev.grainline.internal.sqltree;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Moment;
import java.util.List;

/** How a target fills each {@link Hole}. */
public interface Spelling {

  Expr table(TableName name);

  Expr thisTable();

  Expr time(Moment moment);

  Expr variable(String name, Expr fallback);

  Expr macro(String name);

  Expr fileRows(Expr path, FileShape file);

  default Expr call(Routine routine, List<Expr> arguments) {
    return routine.body().apply(arguments);
  }

  default Expr namedTable(Hole.NamedTable table) {
    return Exprs.raw(table.text());
  }

  default Expr given(Literal value, Expr inline) {
    return inline;
  }

  default Expr inLambda(Expr expression) {
    return expression;
  }

  default Expr asDeclared(Expr column, ColumnType type) {
    return Exprs.cast(column, type);
  }
}
