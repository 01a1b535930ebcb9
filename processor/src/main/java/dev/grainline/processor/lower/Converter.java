package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.concat;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.TimeGrain;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Regex;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.DateFormat;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.NumberFormat;
import dev.grainline.processor.model.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a raw value through its clean-ups and its conversion, each of which is a routine.
 *
 * @param file the format of the file that the row stands in
 */
record Converter(SqlDialect dialect, @Nullable FileFormat file) {
  private static final ColumnType TEXT = ColumnType.Scalar.TEXT;
  private static final Regex BLANKS = new Regex("^[ \\t\\n\\r\\u00A0]+|[ \\t\\n\\r\\u00A0]+$");

  Converter(SqlDialect dialect) {
    this(dialect, null);
  }

  Expr clean(Expr raw, Derivation derivation) {
    Cleanups cleanups = derivation.cleanups();
    Expr value = raw;
    if (cleanups.trim()) {
      value =
          Routine.call(
              "trim",
              "Takes spaces, tabs and line ends off both ends.",
              value,
              text -> dialect.replace(text, BLANKS, ""));
    }
    if (cleanups.lower()) {
      value = Routine.call("lower", "Lower case, letter by letter.", value, dialect::lower);
    } else if (cleanups.upper()) {
      value = Routine.call("upper", "Upper case, letter by letter.", value, dialect::upper);
    }
    for (Literal missing : cleanups.nullIf()) {
      value = call("NULLIF", value, dialect.literal(missing));
    }
    if (cleanups.format() instanceof NumberFormat number) {
      return Routine.call(
          (isTypedFile() ? "file_number_" : "number_") + RoutineNames.like(number.pattern()),
          "Rewrites a number of the pattern "
              + number.pattern()
              + " with a point and no other mark.",
          value,
          text -> new Patterns(dialect).plain(text, number, isTypedFile()));
    }
    return cleanups.format() instanceof DateFormat date
        ? Routine.call(
            "iso_" + RoutineNames.like(date.pattern()),
            "Rewrites a time of the pattern " + date.pattern() + " in ISO 8601.",
            value,
            text -> new Patterns(dialect).iso(text, date))
        : value;
  }

  /**
   * The cleaned value in the type of its column, which it has exactly if it had its own exactly.
   *
   * @param subject names the column in the failure over a bad value; null makes such a value NULL
   */
  Expr convert(Expr cleaned, Derivation derivation, @Nullable String subject) {
    ColumnType type = derivation.to();
    // Parquet's bytes arrive as the engine prints them, which is not in hexadecimal.
    Expr value =
        file == FileFormat.PARQUET && type == ColumnType.Scalar.BYTES
            ? cast(cleaned, type)
            : !derivation.parses()
                ? keep(cleaned, derivation.from(), type, derivation.cleanups().zone())
                : subject == null
                    ? orNull(cleaned, derivation)
                    : orFail(cleaned, derivation, subject);
    if (derivation.period() != null) {
      Expr day =
          type == ColumnType.Scalar.DATE
              ? value
              : cast(
                  type == ColumnType.Scalar.ZONED ? dialect.utc(value) : value,
                  ColumnType.Scalar.DATE);
      return truncate(day, derivation.period());
    }
    Literal fallback = derivation.cleanups().fallback();
    if (fallback == null) {
      return value;
    }
    // A bare number would make a wider type of these.
    boolean widens = type == ColumnType.Scalar.SHORT || type instanceof ColumnType.Decimal;
    return coalesce(
        value, widens ? cast(dialect.literal(fallback), type) : dialect.literal(fallback));
  }

  static Expr truncate(Expr day, TimeGrain period) {
    return period == TimeGrain.DAY
        ? day
        : cast(
            call("DATE_TRUNC", text(Identifiers.lowerName(period)), day), ColumnType.Scalar.DATE);
  }

  Expr isBad(Expr cleaned, Derivation derivation) {
    return derivation.parses()
        ? and(List.of(isNotNull(cleaned), isNull(orNull(cleaned, derivation))))
        : raw("FALSE");
  }

  /** Text that is the same on every engine, for every type that can be a key. */
  Expr asText(Expr value, ColumnType type) {
    return keep(value, type, TEXT, null);
  }

  /** Fails the statement with the message, unless that is NULL. */
  Expr fail(Expr message, ColumnType type) {
    return Routine.call(
        "fail_as_" + RoutineNames.of(type),
        "Fails the run with the message, unless that is NULL.",
        message,
        text -> dialect.fail(text, type));
  }

  private Expr keep(Expr value, ColumnType from, ColumnType to, @Nullable String zone) {
    String source = RoutineNames.of(from);
    String target = RoutineNames.of(to);
    return source.equals(target)
        ? value
        : Routine.call(
            source + "_to_" + target + RoutineNames.in(zone),
            "Converts alike on every engine and in every session.",
            value,
            operand -> cast(new Conversion(dialect, zone, false).keep(operand, from, to), to));
  }

  private Expr orNull(Expr cleaned, Derivation derivation) {
    ColumnType from = derivation.from();
    ColumnType to = derivation.to();
    Conversion conversion = conversion(derivation);
    if (to instanceof ColumnType.Enumerated) {
      return conversion.parse(cleaned, from, to);
    }
    if (to.element() instanceof ColumnType.Enumerated) {
      Derivation toTexts = new Derivation(derivation.value(), from, new ColumnType.ListOf(TEXT));
      return conversion.parse(
          toTexts.parses() ? orNull(cleaned, toTexts) : cleaned, toTexts.to(), to);
    }
    return Routine.call(
        "try_" + name(derivation),
        "Converts strictly, and gives NULL for a bad value.",
        cleaned,
        value -> conversion.parse(value, from, to));
  }

  private Expr orFail(Expr cleaned, Derivation derivation, String subject) {
    ColumnType from = derivation.from();
    ColumnType to = derivation.to();
    String fault = " is not a valid " + to.label() + ": ";
    // The message names the user's type, so no two of these are alike.
    if (to.element() instanceof ColumnType.Enumerated
        || to.element() instanceof ColumnType.Document
        || to instanceof ColumnType.Native) {
      return coalesce(
          orNull(cleaned, derivation),
          fail(message(List.of(text(subject + fault), asText(cleaned, from))), to));
    }
    Conversion conversion = conversion(derivation);
    return new Routine(
            (file == null ? "" : file == FileFormat.CSV ? "csv_" : "file_") + name(derivation),
            "Converts strictly, and fails the run over a bad value.",
            List.of("value", "column"),
            arguments -> {
              Expr value = arguments.get(0);
              Expr message =
                  message(List.of(arguments.get(1), text(fault), conversion.asText(value, from)));
              return coalesce(conversion.parse(value, from, to), dialect.fail(message, to));
            })
        .call(cleaned, text(subject));
  }

  /**
   * With the row's place in its file, and no brackets: an engine could build those for every row.
   */
  private Expr message(List<Expr> start) {
    List<Expr> parts = new ArrayList<>(start);
    if (file != null) {
      parts.addAll(List.of(text(" in "), Exprs.name(SqlDialect.FileAccess.FILE)));
    }
    if (file == FileFormat.CSV) {
      parts.addAll(List.of(text(", line "), Exprs.name(SqlDialect.FileAccess.LINE)));
    }
    return concat(parts);
  }

  private String name(Derivation derivation) {
    return (derivation.from().isText() ? "" : RoutineNames.of(derivation.from()) + "_to_")
        + (derivation.to() instanceof ColumnType.Native own
                && own.held().isNumber()
                && !own.held().isFloating()
            ? "exact_"
            : "")
        + (conversion(derivation).takesExponent() ? "json_" : "")
        + RoutineNames.of(derivation.to())
        + RoutineNames.in(derivation.cleanups().zone());
  }

  private Conversion conversion(Derivation derivation) {
    boolean fromJson =
        isTypedFile()
            || derivation.value() instanceof Value.JsonField
            || derivation.value() instanceof Value.Element
            || (derivation.to() instanceof ColumnType.ListOf
                && !(derivation.from() instanceof ColumnType.ListOf));
    return new Conversion(
        dialect,
        derivation.cleanups().zone(),
        fromJson && derivation.to().element() instanceof ColumnType.Decimal);
  }

  /** Whether raw text may be a number as the engine prints it, not as it was written. */
  private boolean isTypedFile() {
    return file != null && file != FileFormat.CSV;
  }
}
