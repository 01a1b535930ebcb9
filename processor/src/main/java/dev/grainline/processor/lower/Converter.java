package dev.grainline.processor.lower;

import static dev.grainline.processor.sqltree.Exprs.and;
import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.coalesce;
import static dev.grainline.processor.sqltree.Exprs.concat;
import static dev.grainline.processor.sqltree.Exprs.isNotNull;
import static dev.grainline.processor.sqltree.Exprs.isNull;
import static dev.grainline.processor.sqltree.Exprs.not;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;

import dev.grainline.processor.dialect.LongNumbers;
import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.DateFormat;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Literal;
import dev.grainline.processor.model.NumberFormat;
import dev.grainline.processor.model.Period;
import dev.grainline.processor.model.Regex;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.sqltree.Expr;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a raw value through its clean-ups and its conversion.
 *
 * @param ofTypedFile whether raw text may be a number as the engine prints it, not as it was
 *     written
 * @param place where in a file the row stands
 */
record Converter(SqlDialect dialect, boolean ofTypedFile, @Nullable Expr place) {
  private static final String BLANKS = "[ \\t\\n\\r\\u00A0]+";

  Converter(SqlDialect dialect) {
    this(dialect, false, null);
  }

  Expr clean(Expr raw, Derivation derivation) {
    Cleanups cleanups = derivation.cleanups();
    Expr value =
        cleanups.trim()
            ? dialect.replace(raw, new Regex("^" + BLANKS + "|" + BLANKS + "$"), "")
            : raw;
    value =
        cleanups.lower() ? dialect.lower(value) : cleanups.upper() ? dialect.upper(value) : value;
    for (Literal missing : cleanups.nullIf()) {
      value = call("NULLIF", value, dialect.literal(missing));
    }
    if (cleanups.format() instanceof NumberFormat number) {
      return new Parsing(dialect, false).plain(value, number, ofTypedFile);
    }
    return cleanups.format() instanceof DateFormat date
        ? new Parsing(dialect, false).iso(value, date)
        : value;
  }

  /**
   * The cleaned value in the type of its column.
   *
   * @param subject names the column in the failure over a bad value; null makes such a value NULL
   */
  Expr convert(Expr cleaned, Derivation derivation, @Nullable String subject) {
    ColumnType type = derivation.to();
    Expr value = orNull(cleaned, derivation);
    if (derivation.parses() && subject != null) {
      Expr shown = derivation.from().isText() ? cleaned : asText(cleaned, derivation.from());
      value =
          coalesce(
              value,
              dialect.fail(
                  concat(
                      Stream.concat(
                              Stream.of(
                                  text(subject + " is not a valid " + type.label() + ": "), shown),
                              place == null ? Stream.empty() : Stream.of(text(" in "), place))
                          .toList()),
                  type));
    }
    if (derivation.period() != null) {
      Expr day =
          cast(
              type == ColumnType.Scalar.ZONED ? dialect.utc(value) : value, ColumnType.Scalar.DATE);
      return truncate(day, derivation.period());
    }
    Literal fallback = derivation.cleanups().fallback();
    return fallback == null ? value : coalesce(value, dialect.literal(fallback));
  }

  static Expr truncate(Expr day, Period period) {
    return period == Period.DAY
        ? day
        : cast(call("DATE_TRUNC", text(period.lowerName()), day), ColumnType.Scalar.DATE);
  }

  Expr isBad(Expr cleaned, Derivation derivation) {
    return derivation.parses()
        ? and(List.of(isNotNull(cleaned), isNull(orNull(cleaned, derivation))))
        : raw("FALSE");
  }

  /** Text that is the same on every engine, for every type that can be a key. */
  Expr asText(Expr value, ColumnType type) {
    if (type.isText()) {
      return value;
    }
    if (type instanceof ColumnType.ListOf) {
      return dialect.listAsText(value);
    }
    if (type.isTemporal()) {
      return type == ColumnType.Scalar.DATE
          ? dialect.dateText(value)
          : dialect.timestampText(type == ColumnType.Scalar.ZONED ? dialect.utc(value) : value);
    }
    if (type instanceof ColumnType.Decimal decimal && decimal.precision() > 0) {
      // DuckDB prints no 0 before the point unless the type has room for it.
      return cast(
          cast(value, new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, decimal.scale())),
          ColumnType.Scalar.TEXT);
    }
    return cast(value, ColumnType.Scalar.TEXT);
  }

  private Expr orNull(Expr value, Derivation derivation) {
    boolean takesExponent =
        ofTypedFile
            || derivation.value() instanceof Value.JsonField
            || derivation.value() instanceof Value.Element
            || (derivation.to() instanceof ColumnType.ListOf
                && !(derivation.from() instanceof ColumnType.ListOf));
    return derivation.parses()
        ? parse(
            new Parsing(dialect, takesExponent),
            value,
            derivation.from(),
            derivation.to(),
            derivation.cleanups().zone())
        : keep(value, derivation.from(), derivation.to(), derivation.cleanups().zone());
  }

  private Expr parse(
      Parsing parsing, Expr value, ColumnType from, ColumnType to, @Nullable String zone) {
    if (!(to instanceof ColumnType.ListOf list)) {
      return parsing.orNull(value, to, zone);
    }
    if (from.isText()) {
      Expr json = dialect.tryJson(value);
      return parse(parsing, json, ColumnType.Scalar.JSON, to, zone);
    }
    ColumnType element = list.element();
    Expr texts = from.isJson() ? elements(value, element) : value;
    Expr parsed =
        element == ColumnType.Scalar.TEXT || element.isJson()
            ? texts
            : when(
                not(
                    dialect.anyElement(
                        texts,
                        item ->
                            and(
                                List.of(
                                    isNotNull(item),
                                    isNull(parsing.orNull(item, element, zone)))))),
                dialect.mapList(texts, item -> parsing.orNull(item, element, zone)));
    return from.isJson() ? when(dialect.isJsonArray(value), parsed) : parsed;
  }

  private Expr elements(Expr array, ColumnType element) {
    LongNumbers numbers = new LongNumbers(dialect);
    return element.isJson()
        ? numbers.eachRestored(dialect.jsonElements(numbers.marked(array), false))
        : dialect.jsonElements(element.outgrowsDouble() ? numbers.quoted(array) : array, true);
  }

  private Expr keep(Expr value, ColumnType from, ColumnType to, @Nullable String zone) {
    if (from.equals(to)) {
      return value;
    }
    if (from.isUnknown()) {
      return to == ColumnType.Scalar.INSTANT ? dialect.foreignInstant(value) : cast(value, to);
    }
    if (from instanceof ColumnType.ListOf source && to instanceof ColumnType.ListOf target) {
      return dialect.mapList(value, item -> keep(item, source.element(), target.element(), zone));
    }
    if (to == ColumnType.Scalar.TEXT) {
      return asText(value, from);
    }
    if (from == ColumnType.Scalar.ZONED) {
      return cast(dialect.utc(value), to);
    }
    if (to == ColumnType.Scalar.ZONED || (to == ColumnType.Scalar.INSTANT && zone != null)) {
      Expr wallClock =
          from == ColumnType.Scalar.DATE ? cast(value, ColumnType.Scalar.WALL_CLOCK) : value;
      Expr zoned =
          dialect.atZone(
              wallClock, zone == null || from == ColumnType.Scalar.INSTANT ? "UTC" : zone);
      return to == ColumnType.Scalar.ZONED ? zoned : dialect.utc(zoned);
    }
    return cast(value, to);
  }
}
