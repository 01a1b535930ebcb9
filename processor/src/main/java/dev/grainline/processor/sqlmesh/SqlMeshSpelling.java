package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.raw;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.sqltree.Spelling;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Moment;
import dev.grainline.processor.usersql.MomentNames;
import java.util.List;
import java.util.Map;

/**
 * Prints SQL with SQLMesh's macros in its holes.
 *
 * @param files gains the macros of ours that the SQL calls
 */
record SqlMeshSpelling(
    SqlDialect dialect, ProjectMacros macros, Map<String, String> files, Site site)
    implements Spelling {

  /** Where the SQL goes, which decides what SQLMesh does for it. */
  enum Site {
    /** In a model's query, {@code grainline_source.py} casts a source's column if it must. */
    QUERY,
    STATEMENT,
    /** The audit of a source, or a lambda. */
    WITHOUT_MACROS
  }

  SqlMeshSpelling at(Site other) {
    return new SqlMeshSpelling(dialect, macros, files, other);
  }

  static String name(TableName table) {
    return Quoting.dotted(table.parts());
  }

  SqlPrinter printer() {
    return new SqlPrinter(dialect::type, hole -> hole.in(this));
  }

  @Override
  public Expr table(TableName name) {
    return new Expr.Name(name.parts());
  }

  @Override
  public Expr thisTable() {
    return macro("this_model");
  }

  @Override
  public Expr time(Moment moment) {
    return macro(MomentNames.of(moment));
  }

  /** With the default, so that a new variable needs no edit of the user's configuration. */
  @Override
  public Expr variable(String name, Expr fallback) {
    return raw("@VAR(" + Quoting.property(name) + ", " + printer().oneLine(fallback) + ")");
  }

  @Override
  public Expr macro(String name) {
    return raw("@" + name);
  }

  @Override
  public Expr fileRows(Expr path, FileShape file) {
    FileReaders readers = new FileReaders(dialect.files().orElseThrow(), file);
    macros.add(MacroFile.READERS, files, readers::withReaders);
    return readers.call(path);
  }

  @Override
  public Expr call(Routine routine, List<Expr> arguments) {
    if (site == Site.WITHOUT_MACROS || !macros.define(routine, this)) {
      return Spelling.super.call(routine, arguments);
    }
    return new Expr.Call("@" + ProjectMacros.name(routine), arguments);
  }

  @Override
  public Expr inLambda(Expr expression) {
    SqlPrinter expanding = at(Site.WITHOUT_MACROS).printer();
    return raw(expanding.oneLine(expanding.asOperand(expression)));
  }

  @Override
  public Expr asDeclared(Expr column, ColumnType type) {
    return site == Site.QUERY ? column : Spelling.super.asDeclared(column, type);
  }
}
