package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.tryCast;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.MINUS;
import static dev.grainline.internal.sqltree.InfixOperator.PLUS;

import dev.grainline.Dialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Regex;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Trino on Iceberg, which stores neither JSON nor 16-bit integers. */
public final class TrinoDialect implements SqlDialect {

  @Override
  public Dialect engine() {
    return Dialect.TRINO;
  }

  @Override
  public String gateway(Set<String> schemas) {
    return """
      trino:
        connection: &trino
          type: trino
          host: {{ env_var('TRINO_HOST', 'localhost') | tojson }}
          port: {{ env_var('TRINO_PORT', '443' if env_var('TRINO_PASSWORD') else '8080') }}
          # Trino takes a password only over HTTPS.
          http_scheme: {{ env_var('TRINO_SCHEME', 'https' if env_var('TRINO_PASSWORD') else 'http') | tojson }}
          catalog: {{ env_var('TRINO_CATALOG', 'iceberg') | tojson }}
          user: {{ env_var('TRINO_USER', 'sqlmesh') | tojson }}
          method: {{ ('basic' if env_var('TRINO_PASSWORD') else 'no-auth') | tojson }}
          password: {{ env_var('TRINO_PASSWORD') | tojson }}
        # Without this, SQLMesh runs unit tests on DuckDB, which reads some SQL otherwise.
        test_connection: *trino
        # Trino cannot hold SQLMesh's state. A team shares a PostgreSQL database for it.
        state_connection:
          type: duckdb
          database: state.duckdb
    """;
  }

  @Override
  public String profile(Set<String> schemas) {
    return """
    type: trino
    host: "{{ env_var('TRINO_HOST', 'localhost') }}"
    port: "{{ env_var('TRINO_PORT', '8080') | as_number }}"
    database: "{{ env_var('TRINO_CATALOG', 'iceberg') }}"
    user: "{{ env_var('TRINO_USER', 'dbt') }}"
    # With a password, which Trino takes only over HTTPS, say "method: ldap" and add it.
    method: none
    schema: dbt
    """;
  }

  @Override
  public String type(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return "ARRAY(" + type(list.element()) + ")";
    }
    if (type.isText() || type.isJson()) {
      return "VARCHAR";
    }
    if (type == ColumnType.Scalar.SHORT || type == ColumnType.Scalar.INT) {
      return "INTEGER";
    }
    if (type == ColumnType.Scalar.BYTES || type == ColumnType.Scalar.TIME) {
      return type == ColumnType.Scalar.TIME ? "TIME(6)" : "VARBINARY";
    }
    if (type.isTemporal() && type != ColumnType.Scalar.DATE) {
      // The default precision rounds to milliseconds, which moves 23:59:59.9999 to the next day.
      return type == ColumnType.Scalar.ZONED ? "TIMESTAMP(6) WITH TIME ZONE" : "TIMESTAMP(6)";
    }
    return new DuckDbDialect().type(type);
  }

  /** Digits without a point are a BIGINT, and one that does not fit is a syntax error. */
  @Override
  public Expr literal(Literal literal) {
    boolean tooLong =
        literal.type() instanceof ColumnType.Decimal
            && literal.text().matches("-?[0-9]+")
            && new BigInteger(literal.text()).bitLength() >= Long.SIZE;
    return tooLong ? cast(text(literal.text()), literal.type()) : SqlDialect.super.literal(literal);
  }

  @Override
  public Expr matches(Expr text, Regex regex) {
    return call("REGEXP_LIKE", text, text("\\A(?:" + regex.text() + ")\\z"));
  }

  @Override
  public Expr replace(Expr text, Regex regex, String replacement) {
    return call("REGEXP_REPLACE", text, text(regex.text()), text(replacement.replace('\\', '$')));
  }

  @Override
  public Expr fail(Expr message, ColumnType type) {
    return cast(call("FAIL", message), type);
  }

  @Override
  public Expr tryNumber(Expr text, ColumnType type) {
    if (!type.isInteger()) {
      return SqlDialect.super.tryNumber(text, type);
    }
    Expr exact = tryCast(text, new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, 0));
    // The range is that of the Java type, whatever Iceberg stores.
    return cast(template("TRY_CAST({} AS " + new DuckDbDialect().type(type) + ")", exact), type);
  }

  @Override
  public Expr tryTime(Expr text, ColumnType type) {
    Expr spaced =
        replace(
            call("REPLACE", text, text("T"), text(" ")), new Regex("(\\.[0-9]{6})[0-9]+"), "\\1");
    return call("TRY", cast(type == ColumnType.Scalar.DATE ? text : spaced, type));
  }

  @Override
  public Expr tryJson(Expr text) {
    return when(isNotNull(call("TRY", call("JSON_PARSE", text))), text);
  }

  @Override
  public Expr jsonScalar(Expr json, List<String> keys) {
    return call("JSON_EXTRACT_SCALAR", parsed(json), path(keys));
  }

  @Override
  public Expr jsonPart(Expr json, List<String> keys) {
    return call(
        "NULLIF",
        call("JSON_FORMAT", call("JSON_EXTRACT", parsed(json), path(keys))),
        text("null"));
  }

  // The JSON functions also take text, but then give NULL for a malformed document.
  private static Expr parsed(Expr json) {
    return call("JSON_PARSE", json);
  }

  private static Expr path(List<String> keys) {
    return JsonPaths.of(keys, "[\"KEY\"]");
  }

  @Override
  public Expr isJsonArray(Expr json) {
    return isNotNull(call("JSON_ARRAY_LENGTH", parsed(json)));
  }

  @Override
  public Expr jsonElements(Expr json, boolean scalar) {
    return mapList(
        template("CAST({} AS ARRAY(JSON))", parsed(json)),
        item -> scalar ? call("JSON_EXTRACT_SCALAR", item, text("$")) : call("JSON_FORMAT", item));
  }

  @Override
  public Expr mapList(Expr list, UnaryOperator<Expr> function) {
    return call("TRANSFORM", list, Lambdas.of(function));
  }

  @Override
  public Expr anyElement(Expr list, UnaryOperator<Expr> predicate) {
    return call("ANY_MATCH", list, Lambdas.of(predicate));
  }

  @Override
  public Expr listAsText(Expr list) {
    return call(
        "JSON_FORMAT",
        template("CAST({} AS JSON)", cast(list, new ColumnType.ListOf(ColumnType.Scalar.TEXT))));
  }

  @Override
  public Expr foreignInstant(Expr column) {
    Expr zoned = template("{} LIKE '%zone'", call("TYPEOF", column));
    return when(
        zoned, utc(cast(column, ColumnType.Scalar.ZONED)), cast(column, ColumnType.Scalar.INSTANT));
  }

  @Override
  public Expr utc(Expr zoned) {
    return cast(call("AT_TIMEZONE", zoned, text("UTC")), ColumnType.Scalar.INSTANT);
  }

  @Override
  public Expr atZone(Expr wallClock, String zone) {
    if (ZoneId.of(zone).getRules().isFixedOffset()) {
      return call("WITH_TIMEZONE", wallClock, text(zone));
    }
    // Of a repeated time, Trino itself takes the later east of Greenwich and the earlier west.
    UnaryOperator<Expr> placed =
        time -> {
          Expr byNextDay = withOffsetOfDay(time, zone, 1);
          Expr fits = infix(cast(byNextDay, ColumnType.Scalar.WALL_CLOCK), EQUALS, time);
          return when(fits, byNextDay, withOffsetOfDay(time, zone, -1));
        };
    return call("ELEMENT_AT", mapList(template("ARRAY[{}]", wallClock), placed), raw(1));
  }

  private static Expr withOffsetOfDay(Expr wallClock, String zone, int daysLater) {
    Expr then = call("DATE_ADD", text("hour"), raw(24 * daysLater), wallClock);
    return call(
        "DATE_ADD", text("hour"), raw(-24 * daysLater), call("WITH_TIMEZONE", then, text(zone)));
  }

  @Override
  public Expr timestampText(Expr timestamp) {
    return cast(cast(timestamp, ColumnType.Scalar.INSTANT), ColumnType.Scalar.TEXT);
  }

  @Override
  public Expr md5(Expr text) {
    return call("LOWER", call("TO_HEX", call("MD5", call("TO_UTF8", text))));
  }

  @Override
  public Select.Aliased days(int firstYear, int lastYear, String alias, String column) {
    // One sequence holds at most 10,000 entries, so each year gets its own.
    Expr year = name("_gl_year");
    Expr ofYear =
        call(
            "SEQUENCE",
            year,
            infix(infix(year, PLUS, raw("INTERVAL '1' YEAR")), MINUS, raw("INTERVAL '1' DAY")),
            raw("INTERVAL '1' DAY"));
    Expr years =
        call(
            "SEQUENCE",
            cast(text(firstYear + "-01-01"), ColumnType.Scalar.DATE),
            cast(text(lastYear + "-01-01"), ColumnType.Scalar.DATE),
            raw("INTERVAL '1' YEAR"));
    return new Select.Aliased(
        call(
            "UNNEST",
            call("FLATTEN", call("TRANSFORM", years, template("{} -> {}", year, ofYear)))),
        alias,
        List.of(column));
  }

  @Override
  public boolean sumsLongsAsLongs() {
    return true;
  }

  @Override
  public boolean hasPartitions() {
    return true;
  }

  @Override
  public Expr later(Expr time, Expr milliseconds) {
    return call("DATE_ADD", text("millisecond"), milliseconds, time);
  }

  /** No comparison holds of NaN. */
  @Override
  public Optional<Expr> unorderedNan(Expr number, ColumnType type, InfixOperator comparison) {
    return holdsNan(type) ? Optional.of(call("IS_NAN", number)) : Optional.empty();
  }

  @Override
  public boolean updatesFromTables() {
    return false;
  }

  @Override
  public Expr wallClock(Expr utc, String zone) {
    return cast(call("AT_TIMEZONE", atZone(utc, "UTC"), text(zone)), ColumnType.Scalar.WALL_CLOCK);
  }

  @Override
  public Expr dayNumber(Expr date) {
    return call("DATE_DIFF", text("day"), cast(text("1970-01-01"), ColumnType.Scalar.DATE), date);
  }

  @Override
  public Expr series(Expr first, Expr last, Expr interval) {
    return call("UNNEST", call("SEQUENCE", first, last, interval));
  }

  /** Its division rounds. */
  @Override
  public Expr wholeQuotient(Expr dividend, Expr divisor) {
    return infix(
        infix(dividend, MINUS, infix(dividend, InfixOperator.MODULO, divisor)),
        InfixOperator.DIVIDED,
        divisor);
  }

  /** A map has no order, and neither has a row or an array with a NULL in it. */
  @Override
  public Expr sortable(Expr value, ColumnType type) {
    return type instanceof ColumnType.Native own && own.isNested()
        ? nativeText(value, own)
        : SqlDialect.super.sortable(value, type);
  }

  @Override
  public Expr nativeText(Expr value, ColumnType.Native type) {
    return type.isNested()
        ? call("JSON_FORMAT", template("CAST({} AS JSON)", value))
        : SqlDialect.super.nativeText(value, type);
  }
}
