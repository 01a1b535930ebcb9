package dev.grainline.processor.lower;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.concat;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;
import static dev.grainline.processor.sqltree.InfixOperator.DIVIDED;
import static dev.grainline.processor.sqltree.InfixOperator.EQUALS;
import static dev.grainline.processor.sqltree.InfixOperator.MODULO;
import static dev.grainline.processor.sqltree.InfixOperator.PLUS;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.DateFormat;
import dev.grainline.processor.model.NumberFormat;
import dev.grainline.processor.model.Regex;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Exprs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into values. A regular expression decides first what has the right form, because the
 * engines' own casts differ: one rounds {@code 1.5} to an integer, another drops an offset.
 *
 * @param takesExponent whether a decimal may have one, as in JSON, where an engine may even add it
 */
public record Parsing(SqlDialect dialect, boolean takesExponent) {
  private static final String TIME =
      "[T ](?:[01]?[0-9]|2[0-3]):[0-5]?[0-9](?::[0-5]?[0-9](?:\\.[0-9]{1,9})?)?";
  private static final String OFFSET = "(?:Z|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)";
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  /** The value, or NULL if the text is none. */
  public Expr orNull(Expr text, ColumnType type, @Nullable String zone) {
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
    return switch ((ColumnType.Scalar) type) {
      case SHORT, INT, LONG -> number(text, "[+-]?[0-9]+(?:\\.0*)?", type);
      case FLOAT, DOUBLE ->
          number(text, "[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?", type);
      case BOOLEAN ->
          new Expr.Case(
              List.of(
                  among(call("LOWER", text), List.of("true", "t", "yes", "y", "1"), raw("TRUE")),
                  among(call("LOWER", text), List.of("false", "f", "no", "n", "0"), raw("FALSE"))),
              null);
      case UUID ->
          when(
              matches(text, "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"),
              cast(text, type));
      case DATE -> when(matches(text, dialect.datePattern()), dialect.tryTime(text, type));
      case WALL_CLOCK -> when(matches(text, local()), dialect.tryTime(text, type));
      case INSTANT, ZONED -> pointInTime(text, type, zone);
      case TEXT, JSON, UNKNOWN -> text;
    };
  }

  /** The text in ISO 8601, or marked so that it will not parse. */
  Expr iso(Expr text, DateFormat format) {
    List<Expr> pieces = new ArrayList<>();
    StringBuilder plain =
        new StringBuilder(
                format.fields().contains(DateFormat.DateField.YEAR)
                    ? group(format, DateFormat.DateField.YEAR)
                    : "20" + group(format, DateFormat.DateField.YEAR_OF_CENTURY))
            .append('-');
    Function<String, Expr> extract =
        groups -> dialect.replace(text, new Regex("^" + format.regex().text() + "$"), groups);
    Consumer<Expr> computed =
        piece -> {
          pieces.addAll(List.of(extract.apply(plain.toString()), piece));
          plain.setLength(0);
        };
    if (format.fields().contains(DateFormat.DateField.MONTH_NAME)) {
      Expr position =
          call(
              "STRPOS",
              text(" " + String.join(" ", MONTHS)),
              call(
                  "LOWER",
                  call(
                      "SUBSTR",
                      extract.apply(group(format, DateFormat.DateField.MONTH_NAME)),
                      raw(1),
                      raw(3))));
      computed.accept(
          asText(
              cast(infix(infix(position, PLUS, raw(2)), DIVIDED, raw(4)), ColumnType.Scalar.INT)));
    }
    plain
        .append(group(format, DateFormat.DateField.MONTH))
        .append('-')
        .append(group(format, DateFormat.DateField.DAY));
    if (format.fields().contains(DateFormat.DateField.HOUR)
        || format.fields().contains(DateFormat.DateField.CLOCK_HOUR)) {
      plain.append(' ').append(group(format, DateFormat.DateField.HOUR));
      if (format.fields().contains(DateFormat.DateField.CLOCK_HOUR)) {
        Expr afternoon =
            infix(
                call("LOWER", extract.apply(group(format, DateFormat.DateField.HALF_DAY))),
                EQUALS,
                text("pm"));
        computed.accept(
            asText(
                infix(
                    infix(
                        cast(
                            extract.apply(group(format, DateFormat.DateField.CLOCK_HOUR)),
                            ColumnType.Scalar.INT),
                        MODULO,
                        raw(12)),
                    PLUS,
                    when(afternoon, raw(12), raw(0)))));
      }
      for (DateFormat.DateField part :
          List.of(DateFormat.DateField.MINUTE, DateFormat.DateField.SECOND)) {
        plain.append(':').append(format.fields().contains(part) ? group(format, part) : "00");
      }
      plain
          .append(format.fields().contains(DateFormat.DateField.FRACTION) ? "." : "")
          .append(group(format, DateFormat.DateField.FRACTION))
          .append(group(format, DateFormat.DateField.OFFSET));
    }
    pieces.add(extract.apply(plain.toString()));
    return when(
        dialect.matches(text, format.regex()),
        concat(pieces),
        marked(text, "not " + format.pattern()));
  }

  /**
   * The number with a decimal point and no other marks, or marked so that it will not parse.
   *
   * @param mayBePrinted whether the text may be the engine's print of a value that was no text
   */
  Expr plain(Expr text, NumberFormat format, boolean mayBePrinted) {
    List<Expr.When> forms = new ArrayList<>();
    if (mayBePrinted && format.decimalMark() == ',' && "1.234".matches(format.positive().text())) {
      forms.add(
          new Expr.When(
              matches(text, "-?[1-9][0-9]{0,2}\\.[0-9]{3}"),
              marked(
                  text,
                  "the file may hold it as a number with decimals. If it holds text, declare a"
                      + " String, and give the pattern in an entity")));
    }
    forms.add(
        new Expr.When(
            dialect.matches(text, format.positive()),
            digits(text, format.positive(), format.decimalMark())));
    forms.add(
        new Expr.When(
            dialect.matches(text, format.negative()),
            concat(List.of(text("-"), digits(text, format.negative(), format.decimalMark())))));
    return new Expr.Case(forms, marked(text, "not " + format.pattern()));
  }

  private Expr digits(Expr text, Regex form, char decimalMark) {
    Expr written = dialect.replace(text, new Regex("^" + form.text() + "$"), "\\1");
    Expr bare = dialect.replace(written, new Regex("[^0-9" + decimalMark + "]"), "");
    return decimalMark == '.' ? bare : call("REPLACE", bare, text(","), text("."));
  }

  private static Expr marked(Expr text, String fault) {
    return concat(List.of(text, text(" (" + fault + ")")));
  }

  private static String group(DateFormat format, DateFormat.DateField part) {
    return format.fields().contains(part) ? "\\" + (format.fields().indexOf(part) + 1) : "";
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
                instant ? dialect.utc(zoned) : zoned),
            new Expr.When(
                matches(text, local()),
                !instant ? placed : zone == null ? wallClock : dialect.utc(placed))),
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
