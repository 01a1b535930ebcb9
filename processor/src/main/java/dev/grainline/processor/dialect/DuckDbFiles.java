package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;

import dev.grainline.processor.model.Body;
import dev.grainline.processor.sqltree.Expr;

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
      case JSON ->
          call(
              "READ_JSON",
              path,
              raw("records = TRUE"),
              raw("maximum_depth = 1"),
              raw("sample_size = -1"),
              raw("map_inference_threshold = -1"),
              raw("field_appearance_threshold = 0"),
              byName);
      case PARQUET -> call("READ_PARQUET", path, byName);
    };
  }

  @Override
  public Expr column(Expr column, Body.Format format, boolean json) {
    if (json) {
      return cast(column, "JSON");
    }
    return format == Body.Format.JSON
        ? call("JSON_EXTRACT_STRING", column, text("$"))
        : cast(column, "TEXT");
  }
}
