package dev.grainline.processor.sqlmesh;

import static dev.grainline.processor.sqltree.Exprs.raw;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Moment;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Spelling;
import dev.grainline.processor.sqltree.SqlPrinter;
import dev.grainline.processor.usersql.MomentNames;
import java.util.Map;

/**
 * Prints SQL with SQLMesh's macros in its holes.
 *
 * @param files gains the macros of ours that the SQL calls
 */
record SqlMeshSpelling(SqlDialect dialect, Map<String, String> files) implements Spelling {

  static String name(TableName table) {
    return table.parts().stream().map(Quoting::identifier).collect(joining("."));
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
  public Expr fileRows(Expr path, Body.FileRead file) {
    FileReaders.addTo(files, dialect.files().orElseThrow());
    return new FileReaders(dialect.files().orElseThrow(), file).call(path);
  }
}
