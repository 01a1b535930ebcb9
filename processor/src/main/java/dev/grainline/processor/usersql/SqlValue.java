package dev.grainline.processor.usersql;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.grain.Datum;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of a query, or the value of an expression.
 *
 * @param typeName as DuckDB calls it; empty if DuckDB could not bind the text
 */
public record SqlValue(String name, String typeName, Datum datum) {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

  /** The nearest column type, if there is one. */
  public Optional<ColumnType> type() {
    return typeName.isEmpty() ? Optional.of(ColumnType.Scalar.UNKNOWN) : typeOf(typeName);
  }

  private static Optional<ColumnType> typeOf(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return Optional.of(
          new ColumnType.Decimal(
              Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))));
    }
    String base = name.replaceFirst("(?s)\\(.*", "");
    if (base.equals("STRUCT") || base.equals("MAP") || name.equals("JSON[]")) {
      return Optional.of(ColumnType.Scalar.JSON);
    }
    if (name.endsWith("]")) {
      return typeOf(name.substring(0, name.lastIndexOf('[')))
          .filter(element -> !element.isOpaque())
          .map(ColumnType.ListOf::new);
    }
    return Optional.ofNullable(
        switch (base) {
          case "VARCHAR", "ENUM" -> ColumnType.Scalar.TEXT;
          case "JSON" -> ColumnType.Scalar.JSON;
          case "BOOLEAN" -> ColumnType.Scalar.BOOLEAN;
          case "TINYINT", "UTINYINT", "SMALLINT" -> ColumnType.Scalar.SHORT;
          case "USMALLINT", "INTEGER" -> ColumnType.Scalar.INT;
          case "UINTEGER", "BIGINT", "UBIGINT", "HUGEINT", "UHUGEINT" -> ColumnType.Scalar.LONG;
          case "FLOAT" -> ColumnType.Scalar.FLOAT;
          case "DOUBLE" -> ColumnType.Scalar.DOUBLE;
          case "DATE" -> ColumnType.Scalar.DATE;
          case "UUID" -> ColumnType.Scalar.UUID;
          case "BLOB" -> ColumnType.Scalar.BYTES;
          case "TIME" -> ColumnType.Scalar.TIME;
          case "INTERVAL" -> ColumnType.Scalar.DURATION;
          case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
              ColumnType.Scalar.INSTANT;
          case "TIMESTAMP WITH TIME ZONE" -> ColumnType.Scalar.ZONED;
          default -> null;
        });
  }
}
