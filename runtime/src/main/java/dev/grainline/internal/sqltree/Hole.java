package dev.grainline.internal.sqltree;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Moment;
import java.util.List;

/** What each target spells in its own way. */
public sealed interface Hole extends Expr {

  Expr in(Spelling target);

  record Table(TableName name) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.table(name);
    }
  }

  /**
   * A table that users' SQL names, with the text that names it for the engine.
   *
   * @param isAlone whether it is all that a SELECT of ours reads, and has no alias there
   */
  record NamedTable(TableName name, String text, boolean isAlone) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.namedTable(this);
    }
  }

  /** A value of a request, which a target may pass as a parameter. */
  record Given(Literal value, Expr inline) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.given(value, inline);
    }
  }

  /** In a test, the rows just loaded; elsewhere, the table that is being built. */
  record ThisTable() implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.thisTable();
    }
  }

  /** An end of the range being loaded, which is part of it, or the time of the run. */
  record RunTime(Moment moment) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.time(moment);
    }
  }

  /** A variable of the project, and its value where the target's configuration gives none. */
  record Variable(String name, Expr fallback) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.variable(name, fallback);
    }
  }

  /** The name of a macro of the target, in users' SQL. */
  record TargetMacro(String name) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.macro(name);
    }
  }

  /** A query for the raw rows of data files. */
  record FileRows(Expr path, FileShape file) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.fileRows(path, file);
    }
  }

  record RoutineCall(Routine routine, List<Expr> arguments) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.call(routine, arguments);
    }
  }

  /** An expression of ours that may stand inside a lambda of the user's. */
  record InLambda(Expr expression) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.inLambda(expression);
    }
  }

  /** A column of an external table, in its declared type, whatever its real one. */
  record AsDeclared(Expr column, ColumnType type) implements Hole {
    @Override
    public Expr in(Spelling target) {
      return target.asDeclared(column, type);
    }
  }
}
