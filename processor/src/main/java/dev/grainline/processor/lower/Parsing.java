package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.tryCast;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into values. A regular expression decides first what has the right form, because the
 * engines' own casts differ: one rounds {@code 1.5} to an integer, another drops an offset.
 *
 * @param takesExponent whether a decimal may have one, as in JSON, where an engine may even add it
 */
public record Parsing(SqlDialect dialect, boolean takesExponent) {
  static final String FLOATING = "[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?";
  private static final String TIME =
      "[T ](?:[01]?[0-9]|2[0-3]):[0-5]?[0-9](?::[0-5]?[0-9](?:\\.[0-9]{1,9})?)?";
  private static final String OFFSET = "(?:Z|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)";

  /** The value, or NULL if the text is none. */
  public Expr orNull(Expr text, ColumnType type, @Nullable String zone) {
    Expr strict = byPattern(text, type, zone);
    return dialect
        .isPlain(text, type, zone == null)
        .map(plain -> unless(plain, tryCast(text, type), strict))
        .orElse(strict);
  }

  private static Expr unless(Expr condition, Expr result, Expr otherwise) {
    return otherwise instanceof Expr.Case choice
        ? new Expr.Case(
            Stream.concat(Stream.of(new Expr.When(condition, result)), choice.branches().stream())
                .toList(),
            choice.otherwise())
        : when(condition, result, otherwise);
  }

  /** The same, by the long way alone. */
  Expr byPattern(Expr text, ColumnType type, @Nullable String zone) {
    if (type instanceof ColumnType.Enumerated enumerated) {
      return constant(text, enumerated);
    }
    if (type instanceof ColumnType.Decimal decimal) {
      Expr plain = number(text, form(decimal), type);
      return takesExponent && dialect.readsJsonFractionsAsDoubles()
          ? Exprs.coalesce(plain, withExponent(text, decimal))
          : plain;
    }
    if (type.isJson()) {
      return dialect.tryJson(text);
    }
    if (type instanceof ColumnType.Native) {
      return new OpaqueValues(dialect).parse(text, type);
    }
    return switch ((ColumnType.Scalar) type) {
      case SHORT, INT, LONG -> number(text, "[+-]?[0-9]+(?:\\.0*)?", type);
      case FLOAT, DOUBLE -> number(text, FLOATING, type);
      case BOOLEAN ->
          new Expr.Case(
              List.of(
                  among(text, List.of("true"), raw("TRUE")),
                  among(text, List.of("false"), raw("FALSE")),
                  new Expr.When(matches(call("LOWER", text), "true|t|yes|y|1"), raw("TRUE")),
                  new Expr.When(matches(call("LOWER", text), "false|f|no|n|0"), raw("FALSE"))),
              null);
      case UUID ->
          when(
              matches(text, "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"),
              cast(text, type));
      case DATE -> when(matches(text, dialect.datePattern()), dialect.tryTime(text, type));
      case WALL_CLOCK -> when(matches(text, local()), dialect.tryTime(text, type));
      case INSTANT, ZONED -> pointInTime(text, type, zone);
      case BYTES, TIME, DURATION -> new OpaqueValues(dialect).parse(text, type);
      case TEXT, JSON, UNKNOWN -> text;
    };
  }

  private Expr asText(Expr number) {
    return cast(number, ColumnType.Scalar.TEXT);
  }

  private Expr pointInTime(Expr text, ColumnType type, @Nullable String zone) {
    // DuckDB takes an offset only after seconds.
    Expr withSeconds = dialect.replace(text, new Regex("([T ][0-9]+:[0-9]+)([Z+-])"), "\\1:00\\2");
    Expr zoned = dialect.tryTime(withSeconds, ColumnType.Scalar.ZONED);
    Expr wallClock = dialect.tryTime(text, ColumnType.Scalar.WALL_CLOCK);
    boolean instant = type == ColumnType.Scalar.INSTANT;
    Expr placed = dialect.atZone(wallClock, zone == null ? "UTC" : zone);
    return new Expr.Case(
        List.of(
            new Expr.When(
                matches(text, dialect.datePattern() + TIME + OFFSET),
                instant ? dialect.finiteUtc(zoned) : zoned),
            new Expr.When(
                matches(text, local()),
                !instant ? placed : zone == null ? wallClock : dialect.finiteUtc(placed))),
        null);
  }

  private String local() {
    return dialect.datePattern() + "(?:" + TIME + ")?";
  }

  private Expr constant(Expr text, ColumnType.Enumerated type) {
    List<Expr.When> branches = new ArrayList<>(List.of(among(text, type.storedValues(), text)));
    type.constants().stream()
        .filter(constant -> !constant.aliases().isEmpty())
        .forEach(
            constant -> branches.add(among(text, constant.aliases(), text(constant.stored()))));
    return new Expr.Case(branches, null);
  }

  private static Expr.When among(Expr value, List<String> texts, Expr result) {
    return new Expr.When(Exprs.in(value, texts.stream().map(Exprs::text).toList()), result);
  }

  private static String form(ColumnType.Decimal decimal) {
    int whole = decimal.precision() - decimal.scale();
    String fraction =
        "\\." + (decimal.scale() == 0 ? "" : "[0-9]{0," + decimal.scale() + "}") + "0*";
    String digits = whole == 0 ? "0+" : "0*[0-9]{1," + whole + "}";
    return "[+-]?(?:"
        + digits
        + "(?:"
        + fraction
        + ")?"
        + (decimal.scale() == 0 ? "" : "|\\.[0-9]{1," + decimal.scale() + "}0*")
        + ")";
  }

  private Expr withExponent(Expr text, ColumnType.Decimal decimal) {
    // DuckDB's cast checks the range only of text without an exponent.
    ColumnType widest = new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, decimal.scale());
    Expr plain = asText(dialect.tryNumber(text, widest));
    Expr unrounded = infix(significantDigits(plain), EQUALS, significantDigits(text));
    return when(
        matches(text, "-?[0-9](?:\\.[0-9]+)?[eE][+-]?[0-9]{1,2}"),
        when(unrounded, dialect.tryNumber(plain, decimal)));
  }

  private Expr significantDigits(Expr number) {
    return dialect.replace(number, new Regex("^[-0.]+|[0.]*(?:[eE].*)?$|\\."), "");
  }

  private Expr number(Expr text, String form, ColumnType type) {
    return when(matches(text, form), dialect.tryNumber(text, type));
  }

  private Expr matches(Expr text, String regex) {
    return dialect.matches(text, new Regex(regex));
  }
}
