package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.concat;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.processor.model.Body;

/** The path or glob of a model's files, as SQL. */
public final class FilePaths {
  private FilePaths() {}

  public static Expr of(Body.FileRead file) {
    return concat(
        file.path().stream()
            .map(
                part ->
                    part.variable() == null
                        ? text(part.text())
                        : new Hole.Variable(part.variable(), text(part.text())))
            .toList());
  }
}
