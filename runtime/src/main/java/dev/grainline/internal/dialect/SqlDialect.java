package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.tryCast;
import static dev.grainline.internal.sqltree.Exprs.when;

import dev.grainline.Dialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Regex;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * How one engine spells each operation. Every implementation gives the same rows; the defaults are
 * the spellings that two or more engines share.
 */
public sealed interface SqlDialect permits DuckDbDialect, PostgresDialect, TrinoDialect {

  static SqlDialect of(Dialect dialect) {
    return switch (dialect) {
      case DUCKDB -> new DuckDbDialect();
      case POSTGRES -> new PostgresDialect();
      case TRINO -> new TrinoDialect();
    };
  }

  /** That of a project's model tests, in which a type that DuckDB lacks has a stand-in. */
  static SqlDialect embedded(Dialect project) {
    return new DuckDbDialect(type -> project == Dialect.DUCKDB && DuckDbDialect.isBuiltIn(type));
  }

  Dialect engine();

  /** The name that targets know it by. */
  default String id() {
    return engine().name().toLowerCase(Locale.ROOT);
  }

  /** The gateway of a starter {@code config.yaml}, indented to go under {@code gateways}. */
  String gateway(Set<String> schemas);

  /** The connection of a starter {@code profiles.yml}, without a margin. */
  String profile(Set<String> schemas);

  String type(ColumnType type);

  /** For SQL without holes, which is the same for every target. */
  default SqlPrinter printer() {
    return new SqlPrinter(
        this::type,
        hole -> {
          throw new IllegalArgumentException("Only a target can spell " + hole);
        });
  }

  default Expr literal(Literal literal) {
    ColumnType type = literal.type();
    if (type.isText()) {
      return text(literal.text());
    }
    if (type == ColumnType.Scalar.BOOLEAN) {
      return raw(literal.text().toUpperCase(Locale.ROOT));
    }
    if (type.isNumber() && !type.isFloating()) {
      return raw(literal.text());
    }
    if (type instanceof ColumnType.ListOf) {
      return cast(raw("ARRAY[]"), type);
    }
    if (type == ColumnType.Scalar.BYTES) {
      return new HexText(engine()).bytes(text(literal.text()));
    }
    return cast(text(literal.text() + (type == ColumnType.Scalar.ZONED ? "+00:00" : "")), type);
  }

  /** Whether the whole text matches. */
  Expr matches(Expr text, Regex regex);

  /** Replaces every match; groups are {@code \1} to {@code \9}. */
  default Expr replace(Expr text, Regex regex, String replacement) {
    return call("REGEXP_REPLACE", text, text(regex.text()), text(replacement), text("g"));
  }

  /** Fails the statement with the message. If the message is NULL, gives a NULL of the type. */
  Expr fail(Expr message, ColumnType type);

  /** A number, or NULL if out of range, from text that has the form of one. */
  default Expr tryNumber(Expr text, ColumnType type) {
    Expr number = tryCast(text, type);
    if (!type.isFloating()) {
      return number;
    }
    // The cast alone would give infinity for too large a number, and zero for too small a one.
    Expr inRange = Floats.inRange(tryCast(text, ColumnType.Scalar.DOUBLE), type);
    return when(or(List.of(inRange, matches(text, new Regex("[+-]?[0.]+(?:[eE].*)?")))), number);
  }

  /** A regular expression for {@code y-m-d}, strict enough for {@link #tryTime} not to fail. */
  default String datePattern() {
    return "(?:[1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])-[0-9]{1,2}-[0-9]{1,2}";
  }

  /** A date or timestamp, or NULL, from ISO 8601 text. Digits past microseconds are cut off. */
  Expr tryTime(Expr text, ColumnType type);

  /**
   * A cheap test that most texts of the type pass. What passes has the strict form, and {@code
   * TRY_CAST} reads it as the long way does. An {@code Instant} passes only if it ends in Z, or may
   * be taken for UTC.
   */
  default Optional<Expr> isPlain(Expr text, ColumnType type, boolean localIsUtc) {
    return Optional.empty();
  }

  /** The JSON that the text holds, or NULL. */
  Expr tryJson(Expr text);

  /** A foreign column that holds text, in a type that text functions take. */
  default Expr foreignText(Expr column) {
    return column;
  }

  /** A foreign column that holds JSON, whatever its type, as this dialect's JSON. */
  default Expr foreignJson(Expr column) {
    return cast(column, ColumnType.Scalar.JSON);
  }

  /** The text of the scalar at a path; with no keys, of the document itself. */
  Expr jsonScalar(Expr json, List<String> keys);

  /** The JSON at a path. A JSON null is NULL. */
  Expr jsonPart(Expr json, List<String> keys);

  Expr isJsonArray(Expr json);

  /** The elements of a JSON array as an array: of their text if scalar, else of JSON. */
  Expr jsonElements(Expr json, boolean scalar);

  Expr mapList(Expr list, UnaryOperator<Expr> function);

  Expr anyElement(Expr list, UnaryOperator<Expr> predicate);

  default Expr listSize(Expr list) {
    return call("CARDINALITY", list);
  }

  default Expr listAsText(Expr list) {
    return cast(call("TO_JSON", list), ColumnType.Scalar.TEXT);
  }

  /** UTC from a foreign column that is either a zoneless timestamp in UTC or one with a zone. */
  Expr foreignInstant(Expr column);

  /** {@link #utc} of a time that is not infinite. */
  default Expr finiteUtc(Expr zoned) {
    return utc(zoned);
  }

  /** The zoneless UTC timestamp of one with a zone. */
  default Expr utc(Expr zoned) {
    return template("{} AT TIME ZONE 'UTC'", zoned);
  }

  /**
   * The point in time at which a zone's clocks show the timestamp: the later one if they show it
   * twice, and by the offset from before if they skip it.
   */
  default Expr atZone(Expr wallClock, String zone) {
    return template("{} AT TIME ZONE {}", wallClock, text(zone));
  }

  /** {@code yyyy-MM-dd}, whatever the session's settings. */
  default Expr dateText(Expr date) {
    return cast(date, ColumnType.Scalar.TEXT);
  }

  /** {@code yyyy-MM-dd HH:mm:ss.SSSSSS}. */
  Expr timestampText(Expr timestamp);

  default Expr nativeText(Expr value, ColumnType.Native type) {
    return cast(value, ColumnType.Scalar.TEXT);
  }

  /** The sized type without its size, where only a run can show that a value fits. */
  default Optional<ColumnType> unsized(ColumnType.Native type) {
    return Optional.empty();
  }

  /** Lower-case hex of the MD5 of the text in UTF-8. */
  default Expr md5(Expr text) {
    return call("MD5", text);
  }

  /** The value in a form that sorts by code point. */
  default Expr sortable(Expr value, ColumnType type) {
    return type instanceof ColumnType.ListOf ? listAsText(value) : value;
  }

  /** Letter by letter, as {@link Character#toUpperCase(int)} does. */
  default Expr upper(Expr text) {
    return call("UPPER", text);
  }

  /** Letter by letter, as {@link Character#toLowerCase(int)} does. */
  default Expr lower(Expr text) {
    return call("LOWER", text);
  }

  /** A table of one column: the dates of the given years. */
  Select.Aliased days(int firstYear, int lastYear, String alias, String column);

  /** A table function over files, and how to get each column of it as text or JSON. */
  default Optional<FileAccess> files() {
    return Optional.empty();
  }

  /** Whether SQLMesh empties a table before the query that refills it, in one transaction. */
  default boolean emptiesBeforeQuery() {
    return false;
  }

  /** If so, it prints very large and very small ones with an exponent. */
  default boolean readsJsonFractionsAsDoubles() {
    return true;
  }

  /** Whether a sum of 64-bit integers fails once it leaves their range. */
  default boolean sumsLongsAsLongs() {
    return false;
  }

  default boolean hasIndexes() {
    return false;
  }

  default boolean hasPartitions() {
    return false;
  }

  /** Reads data files in place. */
  interface FileAccess {
    String FILE = Identifiers.HELPER_PREFIX + "file";

    /** NULL where it is not known. */
    String LINE = Identifiers.HELPER_PREFIX + "line";

    /**
     * A query that needs no macro. It gives the raw values of the columns under their names, the
     * two above, {@code _gl_has} with the names that the row has, and {@code _gl_fault} with what
     * else is wrong with it.
     */
    String rows(Expr path, FileShape file);

    /** The text that {@link #rows} fills in. */
    String reader(FileFormat format);

    /** The options that differ from the reader's defaults, as SQL. */
    Map<String, String> options(CsvLayout layout);
  }

  /** The time, so many milliseconds later. */
  default Expr later(Expr time, Expr milliseconds) {
    return infix(
        time,
        InfixOperator.PLUS,
        infix(milliseconds, InfixOperator.TIMES, raw("INTERVAL '1 millisecond'")));
  }

  /** Whether the number is NaN, where the type has one and the comparison would not hold of it. */
  default Optional<Expr> unorderedNan(Expr number, ColumnType type, InfixOperator comparison) {
    // NaN ranks above all numbers.
    return holdsNan(type) && comparison.isBelow()
        ? Optional.of(infix(number, InfixOperator.EQUALS, cast(text("NaN"), type)))
        : Optional.empty();
  }

  default boolean holdsNan(ColumnType type) {
    return type.isFloating();
  }

  /** Whether an UPDATE can read another table; if not, a MERGE can. */
  default boolean updatesFromTables() {
    return true;
  }

  /** What a zone's clocks show at a zoneless timestamp in UTC. */
  default Expr wallClock(Expr utc, String zone) {
    return template("{} AT TIME ZONE {}", atZone(utc, "UTC"), text(zone));
  }

  /** The days from 1970 to a date. */
  default Expr dayNumber(Expr date) {
    return infix(date, InfixOperator.MINUS, cast(text("1970-01-01"), ColumnType.Scalar.DATE));
  }

  /** A table expression of the times from one date to another, which is not before it. */
  default Expr series(Expr first, Expr last, Expr interval) {
    return call(
        "GENERATE_SERIES",
        cast(first, ColumnType.Scalar.WALL_CLOCK),
        cast(last, ColumnType.Scalar.WALL_CLOCK),
        interval);
  }

  /**
   * A number without a fraction, in a type that holds 38 digits and that {@link #wholeQuotient}
   * takes.
   */
  default Expr hugeInteger(Expr number) {
    return cast(number, new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, 0));
  }

  /** Cut towards zero. */
  Expr wholeQuotient(Expr dividend, Expr divisor);
}
