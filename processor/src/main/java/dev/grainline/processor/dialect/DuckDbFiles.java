package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;

import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.sqltree.Expr;
import java.util.List;

/**
 * Reads files without DuckDB's guessing of types, which would drop leading zeros and round.
 * Everything arrives as text or JSON and is converted like any other text.
 */
final class DuckDbFiles implements SqlDialect.FileAccess {

  @Override
  public Expr table(Expr path, Body.Format format) {
    Expr byName = raw("union_by_name = TRUE");
    return switch (format) {
      // Left to the sniffer, a late quote would stay text and a row starting with # would vanish.
      case CSV ->
          call(
              "READ_CSV",
              path,
              raw("header = TRUE"),
              raw("all_varchar = TRUE"),
              raw("quote = '\"'"),
              raw("escape = '\"'"),
              raw("comment = ''"),
              byName);
      case JSON -> JsonMembers.parsed(path);
      case PARQUET -> call("READ_PARQUET", path, byName);
    };
  }

  @Override
  public Expr table(Expr path, Body.Format format, List<String> columns) {
    return format == Body.Format.JSON
        ? new Expr.Subquery("", JsonMembers.of(path, columns))
        : table(path, format);
  }

  @Override
  public Expr column(Expr column, Body.Format format, Derivation derivation) {
    if (derivation.from().isJson()) {
      return cast(column, "JSON");
    }
    Expr written = cast(column, "TEXT");
    if (format != Body.Format.JSON) {
      return written;
    }
    Expr parsed = call("JSON_EXTRACT_STRING", column, text("$"));
    return derivation.to().isText() || derivation.to().outgrowsDouble()
        ? when(call("STARTS_WITH", written, text("\"")), parsed, written)
        : parsed;
  }
}
