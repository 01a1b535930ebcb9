package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.raw;

import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Select;
import java.util.stream.Stream;

/** The rows of the files of one format, each file read as if it were alone. */
sealed interface FileRows permits CsvRows, JsonRows, ParquetRows {
  String ALIAS = "rows";

  /** It has the column {@code file}. */
  Select.Aliased table();

  Expr value(int column);

  /** Whether the row's file, or in JSON its object, has the column. */
  Expr has(int column);

  /** The file, and the line if it is known. */
  default Expr place() {
    return file();
  }

  /** What is wrong with the row, where that is too costly for every reader to look for. */
  default Expr fault() {
    return cast(raw("NULL"), "TEXT");
  }

  static Expr file() {
    return name(ALIAS, "file");
  }

  static Expr list(Stream<Expr> items) {
    return new Expr.Call("LIST_VALUE", items.toList());
  }
}
