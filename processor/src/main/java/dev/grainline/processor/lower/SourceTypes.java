package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import java.util.Map;
import java.util.TreeMap;

/**
 * The pieces of SQL from which a target puts the conversion of a source's column together, once it
 * knows its real type.
 */
public record SourceTypes(SqlDialect dialect) {
  private static final Expr VALUE = raw("<value>");
  private static final String TYPE = "<type>";

  /** By name. Each has holes for a value and a type. */
  public Map<String, String> pieces() {
    Parsing parsing = new Parsing(dialect, false);
    Map<String, Expr> pieces = new TreeMap<>();
    pieces.put("text", cast(VALUE, ColumnType.Scalar.TEXT));
    pieces.put("digits", new OpaqueValues(dialect).digits(VALUE));
    pieces.put(
        "exact",
        when(
            dialect.matches(VALUE, new Regex(Parsing.FLOATING)),
            dialect.tryNumber(VALUE, ColumnType.Decimal.UNSIZED)));
    pieces.put("float", parsing.orNull(VALUE, ColumnType.Scalar.FLOAT, null));
    pieces.put("double", parsing.orNull(VALUE, ColumnType.Scalar.DOUBLE, null));
    pieces.put("boolean", parsing.orNull(VALUE, ColumnType.Scalar.BOOLEAN, null));
    pieces.put("uuid", parsing.orNull(VALUE, ColumnType.Scalar.UUID, null));
    pieces.put("instant", parsing.orNull(isoTime(), ColumnType.Scalar.INSTANT, null));
    pieces.put("wall_clock", parsing.orNull(isoTime(), ColumnType.Scalar.WALL_CLOCK, null));
    pieces.put("micros", cast(VALUE, ColumnType.Scalar.INSTANT));
    pieces.put("micros_zoned", cast(VALUE, ColumnType.Scalar.ZONED));
    pieces.put("utc", call("", dialect.utc(VALUE)));
    pieces.put("zoned", call("", dialect.atZone(VALUE, "UTC")));
    pieces.put("fail", dialect.fail(call("", VALUE), ColumnType.Decimal.UNSIZED));
    // The hole of the type takes the function.
    pieces.put("each", dialect.mapList(VALUE, item -> raw(TYPE)));
    pieces.put("item", Exprs.name(Identifiers.HELPER_PREFIX + "item"));
    return printed(pieces);
  }

  /** The pieces that only a source with bytes, a time of day or a duration needs. */
  public Map<String, String> opaquePieces() {
    OpaqueValues values = new OpaqueValues(dialect);
    return printed(
        Map.of(
            "bytes",
            values.parse(VALUE, ColumnType.Scalar.BYTES),
            "time",
            values.parse(VALUE, ColumnType.Scalar.TIME),
            "interval",
            values.parse(VALUE, ColumnType.Scalar.DURATION)));
  }

  public Map<String, String> allPieces() {
    Map<String, String> all = new TreeMap<>(pieces());
    all.putAll(opaquePieces());
    return all;
  }

  private Map<String, String> printed(Map<String, Expr> pieces) {
    Map<String, String> printed = new TreeMap<>();
    pieces.forEach(
        (name, piece) ->
            printed.put(
                name,
                dialect
                    .printer()
                    .oneLine(piece)
                    .replace(dialect.type(ColumnType.Decimal.UNSIZED), TYPE)));
    return printed;
  }

  /**
   * Takes in what the engines print and read beside ISO 8601: slashes, UTC, a space before an
   * offset.
   */
  private Expr isoTime() {
    Expr dashed = call("REPLACE", call("TRIM", VALUE), text("/"), text("-"));
    Expr unzoned =
        dialect.replace(dashed, new Regex("(:[0-9.]+) ?(?:Z|UTC|[+]00(?::?00)?)$"), "\\1");
    return dialect.replace(unzoned, new Regex(" ([+-])"), "\\1");
  }
}
