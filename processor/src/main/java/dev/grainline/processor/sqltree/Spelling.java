package dev.grainline.processor.sqltree;

import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Moment;
import dev.grainline.processor.model.TableName;
import java.util.List;

/** How a target fills each {@link Hole}. */
public interface Spelling {

  Expr table(TableName name);

  Expr thisTable();

  Expr time(Moment moment);

  Expr variable(String name, Expr fallback);

  Expr macro(String name);

  Expr fileRows(Expr path, Body.FileRead file);

  default Expr call(Routine routine, List<Expr> arguments) {
    return routine.body().apply(arguments);
  }

  default Expr inLambda(Expr expression) {
    return expression;
  }

  default Expr asDeclared(Expr column, ColumnType type) {
    return Exprs.cast(column, type);
  }
}
