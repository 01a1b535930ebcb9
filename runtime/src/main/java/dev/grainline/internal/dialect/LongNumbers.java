package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;

/**
 * Takes numbers of more than 15 digits through JSON functions that would round them, by making
 * strings of them first. On an engine that does not round, each method gives its argument back.
 */
public record LongNumbers(SqlDialect dialect) {
  private static final String DIGITS = "[0-9][0-9.]{" + ColumnType.Decimal.DOUBLE_DIGITS + ",}";
  private static final String NUMBER = "(-?" + DIGITS + "(?:[eE][+-]?[0-9]+)?)";
  private static final String MARK = "\"" + Identifiers.HELPER_PREFIX + "number:";

  // A string is matched too, and replaced with itself, so that no number is seen inside one.
  private static final String IN_STRING = "[^\"\\\\]*(?:\\\\.[^\"\\\\]*)*";

  /** The document with its long numbers in quotes, to read scalars from. */
  public Expr quoted(Expr json) {
    Regex stringOrNumber = new Regex("\"(" + IN_STRING + ")\"|" + NUMBER);
    return ifAny(json, dialect.replace(json, stringOrNumber, "\"\\1\\2\""));
  }

  /** The document with its long numbers as strings that {@link #restored} can tell from others. */
  public Expr marked(Expr json) {
    Regex stringOrNumber = new Regex("(\"" + IN_STRING + "\")|" + NUMBER);
    Expr marked = dialect.replace(json, stringOrNumber, "\\1" + MARK + "\\2\"");
    // A replacement has no conditions, so each string has gained an empty mark behind its quote.
    return ifAny(json, call("REPLACE", marked, text("\"" + MARK + "\""), text("\"")));
  }

  /** A part of a {@link #marked} document, with its numbers as they were written. */
  public Expr restored(Expr json) {
    return dialect.readsJsonFractionsAsDoubles()
        ? cast(
            dialect.replace(json, new Regex(MARK + NUMBER + "\""), "\\1"), ColumnType.Scalar.JSON)
        : json;
  }

  /** The same for a list of parts. */
  public Expr eachRestored(Expr parts) {
    // SQLGlot prints JSON_EXTRACT as an arrow, which DuckDB would here take for a lambda.
    Expr list = cast(parts, new ColumnType.ListOf(ColumnType.Scalar.JSON));
    return dialect.readsJsonFractionsAsDoubles() ? dialect.mapList(list, this::restored) : parts;
  }

  /** Whether the document may hold one. */
  Expr anyIn(Expr json) {
    return dialect.matches(json, new Regex("(?s).*" + DIGITS + ".*"));
  }

  /** Looking is several times cheaper than replacing, and most documents hold no long number. */
  private Expr ifAny(Expr json, Expr replaced) {
    return dialect.readsJsonFractionsAsDoubles() ? when(anyIn(json), replaced, json) : json;
  }
}
