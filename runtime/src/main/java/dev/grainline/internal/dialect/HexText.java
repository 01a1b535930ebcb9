package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.Dialect;
import dev.grainline.internal.sqltree.Expr;

/** Bytes as two hexadecimal digits each, and back. */
public record HexText(Dialect engine) {

  /** In lower case. */
  public Expr of(Expr bytes) {
    return switch (engine) {
      case DUCKDB -> call("LOWER", call("HEX", bytes));
      case POSTGRES -> call("ENCODE", bytes, text("hex"));
      case TRINO -> call("LOWER", call("TO_HEX", bytes));
    };
  }

  /** Of text that is known to have that form. */
  public Expr bytes(Expr digits) {
    return switch (engine) {
      case DUCKDB -> call("UNHEX", digits);
      case POSTGRES -> call("DECODE", digits, text("hex"));
      case TRINO -> call("FROM_HEX", digits);
    };
  }
}
