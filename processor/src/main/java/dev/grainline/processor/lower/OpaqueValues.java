package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.concat;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;

import dev.grainline.internal.dialect.HexText;
import dev.grainline.internal.dialect.IntervalParts;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import java.util.List;
import java.util.Locale;

/**
 * Bytes, times of day, durations and the engine's own types, to text and back. Nothing is rounded.
 */
record OpaqueValues(SqlDialect dialect) {
  private static final ColumnType TEXT = ColumnType.Scalar.TEXT;
  private static final String FRACTION = "(?:\\.[0-9]{1,6}0{0,6})?";
  private static final String TIME =
      "(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9]" + FRACTION + ")?";

  // The digits are so few that no sum of the parts overflows.
  private static final String CLOCK = "[+-]?[0-9]{1,8}:[0-5][0-9]:[0-5][0-9]" + FRACTION;
  private static final String PRINTED = "-?[0-9]{1,7} days?(?: " + CLOCK + ")?|" + CLOCK;
  private static final String ISO =
      "P(?:-?[0-9]{1,7}D)?(?:T(?:-?[0-9]{1,8}H)?(?:-?[0-9]{1,9}M)?(?:-?[0-9]{1,12}"
          + FRACTION
          + "S)?)?";

  Expr asText(Expr value, ColumnType type) {
    if (type instanceof ColumnType.Native own) {
      return dialect.nativeText(value, own);
    }
    if (type == ColumnType.Scalar.BYTES) {
      return new HexText(dialect.engine()).of(value);
    }
    Expr printed = cast(value, TEXT);
    if (type == ColumnType.Scalar.TIME) {
      Expr pointed =
          when(
              infix(call("LENGTH", printed), EQUALS, raw(8)),
              concat(List.of(printed, text("."))),
              printed);
      return call("RPAD", pointed, raw(15), text("0"));
    }
    IntervalParts parts = new IntervalParts(dialect.engine());
    Expr seconds = concat(List.of(text("PT"), cast(parts.seconds(value), TEXT), text("S")));
    return when(parts.isExact(value), seconds, printed);
  }

  /** The value that the text stands for, or NULL. Over bad text, the engine's own type fails. */
  Expr parse(Expr text, ColumnType type) {
    if (type instanceof ColumnType.Native own) {
      Expr value = checked(text, own);
      return own.held().isNumber() && !own.held().isFloating()
          ? when(infix(digits(cast(value, TEXT)), EQUALS, digits(text)), value)
          : value;
    }
    if (type == ColumnType.Scalar.BYTES) {
      Expr digits = dialect.replace(text, new Regex("^\\\\x"), "");
      return when(
          matches(text, "(?:\\\\x)?(?:[0-9a-fA-F]{2})*"),
          new HexText(dialect.engine()).bytes(digits));
    }
    if (type == ColumnType.Scalar.TIME) {
      return when(matches(text, TIME), cast(withoutSpareZeros(text), type));
    }
    // DuckDB does not read ISO 8601. Capitals leave the words alone that have been put in.
    Expr words = dialect.replace(withoutSpareZeros(text), new Regex("[PT]"), "");
    for (String unit : List.of("days", "hours", "minutes", "seconds")) {
      words =
          call(
              "REPLACE",
              words,
              text(unit.substring(0, 1).toUpperCase(Locale.ROOT)),
              text(" " + unit + " "));
    }
    Expr iso = when(matches(text, ".*[DHMS]"), cast(words, type));
    return new Expr.Case(
        List.of(
            new Expr.When(matches(text, ISO), iso),
            new Expr.When(matches(text, PRINTED), cast(withoutSpareZeros(text), type))),
        null);
  }

  /** The value in the type, or NULL if it has months, or does not fit the type's size. */
  Expr checked(Expr value, ColumnType type) {
    Expr typed = cast(value, type);
    if (!(type instanceof ColumnType.Native own)) {
      return when(new IntervalParts(dialect.engine()).isExact(typed), typed);
    }
    return dialect
        .unsized(own)
        .filter(wide -> own.isSized())
        .map(wide -> when(infix(typed, EQUALS, cast(value, wide)), typed))
        .orElse(typed);
  }

  /** The significant ones, by which two spellings of a number can be compared. */
  Expr digits(Expr number) {
    return dialect.replace(
        dialect.replace(number, new Regex("[eE].*|[^0-9]"), ""), new Regex("^0+|0+$"), "");
  }

  private Expr withoutSpareZeros(Expr text) {
    return dialect.replace(text, new Regex("(\\.[0-9]{6})0+"), "\\1");
  }

  private Expr matches(Expr text, String regex) {
    return dialect.matches(text, new Regex(regex));
  }
}
