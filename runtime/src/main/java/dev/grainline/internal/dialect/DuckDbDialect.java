package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.tryCast;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.GLOB;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;

import dev.grainline.Dialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB. */
public final class DuckDbDialect implements SqlDialect {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u([0-9A-F]{4})|.)");
  private static final String DAY = "[1-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]";
  private static final List<String> TIMES =
      List.of("[T ][01][0-9]:[0-5][0-9]:[0-5][0-9]", "[T ]2[0-3]:[0-5][0-9]:[0-5][0-9]");

  private final Predicate<ColumnType.Native> knows;

  public DuckDbDialect() {
    this(type -> true);
  }

  DuckDbDialect(Predicate<ColumnType.Native> knows) {
    this.knows = knows;
  }

  static boolean isBuiltIn(ColumnType.Native type) {
    return type.head()
        .matches(
            "u?(tiny|small|big|huge)?int(eger|[0-9]+)?|bignum|varint|decimal|numeric|real|float|double.*|bool(ean)?|text|varchar|blob|bit|uuid|json|date|time(stamp)?(tz|_[mn]?s|"
                + " with.*)?|interval|struct|map|union|enum|variant|geometry");
  }

  @Override
  public Dialect engine() {
    return Dialect.DUCKDB;
  }

  @Override
  public String gateway(Set<String> schemas) {
    return gatewayTo(file(schemas));
  }

  @Override
  public String profile(Set<String> schemas) {
    return "type: duckdb\npath: " + file(schemas) + "\n";
  }

  private static String file(Set<String> schemas) {
    // The file's name becomes the catalog's, which DuckDB confuses with a schema of that name.
    String database = "db";
    while (schemas.contains(database)) {
      database += "_";
    }
    return database + ".duckdb";
  }

  /** The gateway to a file, whose path is a YAML value. */
  public String gatewayTo(String database) {
    return """
      duckdb:
        connection:
          type: duckdb
          database: %s
    """
        .formatted(database);
  }

  @Override
  public String type(ColumnType type) {
    if (type instanceof ColumnType.Native own) {
      return knows.test(own) ? own.sql() : type(own.standIn());
    }
    if (type instanceof ColumnType.Decimal decimal) {
      return "DECIMAL(" + decimal.precision() + ", " + decimal.scale() + ")";
    }
    if (type instanceof ColumnType.ListOf list) {
      return type(list.element()) + "[]";
    }
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return type.isJson() ? "JSON" : "TEXT";
    }
    return switch (scalar) {
      case SHORT -> "SMALLINT";
      case LONG -> "BIGINT";
      case FLOAT -> "REAL";
      case INSTANT, WALL_CLOCK -> "TIMESTAMP";
      case ZONED -> "TIMESTAMPTZ";
      case BYTES -> "BLOB";
      case DURATION -> "INTERVAL";
      case TEXT, JSON, BOOLEAN, INT, DOUBLE, DATE, TIME, UUID, UNKNOWN -> String.valueOf(scalar);
    };
  }

  @Override
  public Expr matches(Expr text, Regex regex) {
    return call("REGEXP_FULL_MATCH", text, text(re2(regex)));
  }

  @Override
  public Expr replace(Expr text, Regex regex, String replacement) {
    return SqlDialect.super.replace(text, new Regex(re2(regex)), replacement);
  }

  /** A model test runs the patterns of any engine here, and PostgreSQL has its own end anchor. */
  private static String re2(Regex regex) {
    return ESCAPE
        .matcher(regex.text())
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group().equals("\\Z")
                        ? "\\z"
                        : escape.group(1) == null
                            ? escape.group()
                            : "\\x{" + escape.group(1) + "}"));
  }

  @Override
  public Expr fail(Expr message, ColumnType type) {
    return call("ERROR", message);
  }

  @Override
  public Expr tryTime(Expr text, ColumnType type) {
    return tryCast(text, type);
  }

  /** A regular expression costs several times as much as a cast. */
  @Override
  public Optional<Expr> isPlain(Expr text, ColumnType type, boolean localIsUtc) {
    Expr printed = cast(tryCast(text, type), ColumnType.Scalar.TEXT);
    if (type.isInteger()) {
      return Optional.of(infix(printed, EQUALS, text));
    }
    // Without a whole part, the print starts with a point, which alone is no number.
    if (type instanceof ColumnType.Decimal decimal && decimal.precision() > decimal.scale()) {
      return Optional.of(call("STARTS_WITH", printed, text));
    }
    if (type == ColumnType.Scalar.DATE) {
      return Optional.of(infix(text, GLOB, text(DAY)));
    }
    List<String> ends =
        type == ColumnType.Scalar.WALL_CLOCK
            ? List.of("")
            : type != ColumnType.Scalar.INSTANT
                ? List.of()
                : localIsUtc ? List.of("Z", "") : List.of("Z");
    List<Expr> shapes =
        ends.stream()
            .flatMap(end -> TIMES.stream().map(time -> infix(text, GLOB, text(DAY + time + end))))
            .toList();
    return shapes.isEmpty() ? Optional.empty() : Optional.of(or(shapes));
  }

  /** Four times as fast as AT TIME ZONE. */
  @Override
  public Expr finiteUtc(Expr zoned) {
    return foreignInstant(zoned);
  }

  @Override
  public Expr tryJson(Expr text) {
    // DuckDB's parser alone also takes trailing commas, NaN and Infinity.
    Expr outsideStrings = replace(text, new Regex("\"(?:[^\"\\\\]|\\\\.)*\""), "0");
    return when(
        not(call("REGEXP_MATCHES", outsideStrings, text("(?i),\\s*[\\]}]|nan|inf"))),
        tryCast(text, ColumnType.Scalar.JSON));
  }

  @Override
  public Expr jsonScalar(Expr json, List<String> keys) {
    return call("JSON_EXTRACT_STRING", json, path(keys));
  }

  @Override
  public Expr jsonPart(Expr json, List<String> keys) {
    return call(
        "NULLIF",
        call("JSON_EXTRACT", json, path(keys)),
        cast(text("null"), ColumnType.Scalar.JSON));
  }

  private static Expr path(List<String> keys) {
    return JsonPaths.of(keys, ".\"KEY\"");
  }

  @Override
  public Expr isJsonArray(Expr json) {
    return infix(call("JSON_TYPE", json), EQUALS, text("ARRAY"));
  }

  @Override
  public Expr jsonElements(Expr json, boolean scalar) {
    return call(scalar ? "JSON_EXTRACT_STRING" : "JSON_EXTRACT", json, text("$[*]"));
  }

  @Override
  public Expr listSize(Expr list) {
    return call("ARRAY_LENGTH", list);
  }

  @Override
  public Expr mapList(Expr list, UnaryOperator<Expr> function) {
    return call("LIST_TRANSFORM", list, Lambdas.of(function));
  }

  @Override
  public Expr anyElement(Expr list, UnaryOperator<Expr> predicate) {
    return infix(call("LEN", call("LIST_FILTER", list, Lambdas.of(predicate))), GREATER, raw(0));
  }

  @Override
  public Expr foreignInstant(Expr column) {
    return call("MAKE_TIMESTAMP", call("EPOCH_US", column));
  }

  /** DuckDB alone has a capital for the sharp s. */
  @Override
  public Expr upper(Expr text) {
    Expr parts = call("STRING_SPLIT", text, text("ß"));
    return call("ARRAY_TO_STRING", mapList(parts, part -> call("UPPER", part)), text("ß"));
  }

  @Override
  public Expr timestampText(Expr timestamp) {
    return call("STRFTIME", timestamp, text("%Y-%m-%d %H:%M:%S.%f"));
  }

  @Override
  public Select.Aliased days(int firstYear, int lastYear, String alias, String column) {
    return new Select.Aliased(
        call(
            "GENERATE_SERIES",
            cast(text(firstYear + "-01-01"), ColumnType.Scalar.WALL_CLOCK),
            cast(text(lastYear + "-12-31"), ColumnType.Scalar.WALL_CLOCK),
            raw("INTERVAL '1' DAY")),
        alias,
        List.of(column));
  }

  @Override
  public Optional<FileAccess> files() {
    return Optional.of(new DuckDbFiles());
  }

  /** Decimals would be divided as doubles. */
  @Override
  public Expr hugeInteger(Expr number) {
    return template("CAST({} AS HUGEINT)", number);
  }

  @Override
  public Expr wholeQuotient(Expr dividend, Expr divisor) {
    return template("{} // {}", dividend, divisor);
  }
}
