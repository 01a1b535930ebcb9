package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.concat;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.DIVIDED;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.MODULO;
import static dev.grainline.internal.sqltree.InfixOperator.PLUS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import dev.grainline.processor.model.DateFormat;
import dev.grainline.processor.model.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Rewrites text that follows a declared pattern into the form that {@link Parsing} reads. */
record Patterns(SqlDialect dialect) {
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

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
              dialect.matches(text, new Regex("-?[1-9][0-9]{0,2}\\.[0-9]{3}")),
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

  private static Expr asText(Expr number) {
    return cast(number, ColumnType.Scalar.TEXT);
  }
}
