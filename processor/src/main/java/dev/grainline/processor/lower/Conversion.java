package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.when;

import dev.grainline.internal.dialect.LongNumbers;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.types.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that takes a value from one type to another.
 *
 * @param zone in which a time without an offset is read
 * @param takesExponent as for {@link Parsing}
 */
public record Conversion(SqlDialect dialect, @Nullable String zone, boolean takesExponent) {

  /** Text that is the same on every engine, for every type that can be a key. */
  public Expr asText(Expr value, ColumnType type) {
    if (type.isText()) {
      return value;
    }
    if (type instanceof ColumnType.ListOf) {
      return dialect.listAsText(value);
    }
    if (type.isOpaque()) {
      return new OpaqueValues(dialect).asText(value, type);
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

  /** The value, or NULL if it is none of the type. */
  public Expr parse(Expr value, ColumnType from, ColumnType to) {
    if (to.isOpaque() && !from.isText()) {
      return new OpaqueValues(dialect).checked(value, to);
    }
    Parsing parsing = new Parsing(dialect, takesExponent);
    if (!(to instanceof ColumnType.ListOf list)) {
      return parsing.orNull(value, to, zone);
    }
    if (from.isText()) {
      Expr json = dialect.tryJson(value);
      return parse(json, ColumnType.Scalar.JSON, to);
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

  /** For types between which nothing can fail. */
  Expr keep(Expr value, ColumnType from, ColumnType to) {
    if (from.equals(to)) {
      return value;
    }
    if (from.isUnknown()) {
      return to == ColumnType.Scalar.INSTANT ? dialect.foreignInstant(value) : cast(value, to);
    }
    if (from instanceof ColumnType.ListOf source && to instanceof ColumnType.ListOf target) {
      return dialect.mapList(value, item -> keep(item, source.element(), target.element()));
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
