package dev.grainline.internal.sqltree;

import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Moment;

/**
 * The spelling of SQL that runs by itself, outside any target. It can name tables, and nothing
 * else.
 */
public interface Standalone extends Spelling {
  @Override
  default Expr namedTable(Hole.NamedTable table) {
    return table(table.name());
  }

  @Override
  default Expr thisTable() {
    throw needsTarget("the model's own table");
  }

  @Override
  default Expr time(Moment moment) {
    throw needsTarget("the time of a run");
  }

  @Override
  default Expr variable(String name, Expr fallback) {
    throw needsTarget("a variable");
  }

  @Override
  default Expr macro(String name) {
    throw needsTarget("a macro");
  }

  @Override
  default Expr fileRows(Expr path, FileShape file) {
    throw needsTarget("a file");
  }

  private static RuntimeException needsTarget(String what) {
    return new IllegalArgumentException("Only a target can spell " + what);
  }
}
