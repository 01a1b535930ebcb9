package dev.grainline.processor.importer;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.StoredTypes;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.ColumnType.Scalar;
import dev.grainline.processor.literal.SqlTypeText;
import dev.grainline.processor.literal.Unusable;
import java.util.Optional;

/** From the name of an engine's type to that of a drafted component. */
public final class DraftedTypes {

  private DraftedTypes() {}

  /**
   * The type that keeps a model's column as it is, but for widening a small integer or a text. A
   * type without a Java type, a struct included, gets {@code @SqlType}.
   *
   * @param sql as the engine prints it, or SQLGlot for that dialect
   * @return empty if the text is no type, or one that the engine's tables cannot hold
   */
  public static Optional<ColumnType> of(String sql, Dialect dialect) {
    return canonical(sql)
        .map(type -> usual(type, dialect).orElseGet(() -> opaque(type, dialect)))
        .filter(type -> new StoredTypes(dialect).fault(type, true).isEmpty());
  }

  /** For a source's column that is no document, list, date, text or number of up to 38 digits. */
  static Optional<ColumnType> opaqueOf(String sql, Dialect dialect) {
    return canonical(sql)
        .map(type -> opaque(type, dialect))
        .filter(type -> new StoredTypes(dialect).fault(type, true).isEmpty());
  }

  private static Optional<ColumnType> usual(String type, Dialect dialect) {
    if (type.matches("decimal|numeric") && dialect != Dialect.POSTGRES) {
      return Optional.of(
          dialect == Dialect.DUCKDB
              ? new ColumnType.Decimal(18, 3)
              : new ColumnType.Decimal(38, 0));
    }
    if (type.matches(".*\\[]|array\\(.*\\)")) {
      String element = type.replaceFirst("\\[]$|^array\\((.*)\\)$", "$1");
      return usual(element, dialect)
          .filter(each -> !each.isJson() && !(each instanceof ColumnType.ListOf))
          .map(ColumnType.ListOf::new);
    }
    boolean differs =
        type.matches(
                ".*]|(struct|row|map|union|enum)\\(.*|variant|hugeint|int128|timestamp_ns|citext")
            || (type.equals("json") && dialect == Dialect.POSTGRES);
    return new SqlTypes(dialect)
        .find(type)
        .filter(content -> !differs && content instanceof FoundField.Plain)
        .map(content -> ((FoundField.Plain) content).type());
  }

  private static ColumnType opaque(String type, Dialect dialect) {
    if (type.matches("blob|bytea|varbinary|binary")) {
      return Scalar.BYTES;
    }
    if (type.matches("time(\\([0-6]\\))?( without time zone)?")) {
      return Scalar.TIME;
    }
    if (type.equals("interval") && dialect != Dialect.TRINO) {
      return Scalar.DURATION;
    }
    boolean isNumber =
        type.matches("(numeric|decimal)(\\(.*\\))?|u?(hugeint|int128)|bignum|varint");
    return new ColumnType.Native(
        type.equals("decimal") ? "numeric" : type,
        isNumber ? ColumnType.Decimal.UNSIZED : Scalar.TEXT);
  }

  private static Optional<String> canonical(String sql) {
    try {
      return Optional.of(SqlTypeText.canonical(sql));
    } catch (Unusable notAType) {
      return Optional.empty();
    }
  }
}
