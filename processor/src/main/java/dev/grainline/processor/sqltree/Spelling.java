package dev.grainline.processor.sqltree;

import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Moment;
import dev.grainline.processor.model.TableName;

/** How a target fills each {@link Hole}. */
public interface Spelling {

  Expr table(TableName name);

  Expr thisTable();

  Expr time(Moment moment);

  Expr variable(String name, Expr fallback);

  Expr macro(String name);

  Expr fileRows(Expr path, Body.FileRead file);
}
