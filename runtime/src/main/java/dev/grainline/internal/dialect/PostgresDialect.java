package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.CONCAT;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;
import static dev.grainline.internal.sqltree.InfixOperator.JSON_TEXT;
import static dev.grainline.internal.sqltree.InfixOperator.MATCHES;
import static dev.grainline.internal.sqltree.InfixOperator.MINUS;
import static dev.grainline.internal.sqltree.InfixOperator.PLUS;

import dev.grainline.Dialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Regex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** PostgreSQL 15, which has no safe cast: a regular expression decides before each cast. */
public final class PostgresDialect implements SqlDialect {
  private static final String ITEM = Identifiers.HELPER_PREFIX + "item";
  private static final String POSITION = Identifiers.HELPER_PREFIX + "position";
  private static final String JSON_STRING =
      "\"(?:[^\"\\\\\\u0001-\\u001F]|\\\\[\"\\\\/bfnrt]|\\\\u(?!0000)[0-9a-fA-F]{4})*\"";

  @Override
  public Dialect engine() {
    return Dialect.POSTGRES;
  }

  @Override
  public String gateway(Set<String> schemas) {
    return """
      postgres:
        connection: &postgres
          type: postgres
          host: {{ env_var('PGHOST', 'localhost') | tojson }}
          port: {{ env_var('PGPORT', '5432') }}
          database: {{ env_var('PGDATABASE', 'postgres') | tojson }}
          user: {{ env_var('PGUSER', 'postgres') | tojson }}
          password: {{ env_var('PGPASSWORD', '') | tojson }}
        # Without this, SQLMesh runs unit tests on DuckDB, which reads some SQL otherwise.
        test_connection: *postgres
    """;
  }

  @Override
  public String profile(Set<String> schemas) {
    return """
    type: postgres
    host: "{{ env_var('PGHOST', 'localhost') }}"
    port: "{{ env_var('PGPORT', '5432') | as_number }}"
    dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
    user: "{{ env_var('PGUSER', 'postgres') }}"
    password: "{{ env_var('PGPASSWORD', '') }}"
    schema: public
    """;
  }

  @Override
  public String type(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return type(list.element()) + "[]";
    }
    if (type.isJson()) {
      return "JSONB";
    }
    if (type == ColumnType.Scalar.BYTES) {
      return "BYTEA";
    }
    return type == ColumnType.Scalar.DOUBLE ? "DOUBLE PRECISION" : new DuckDbDialect().type(type);
  }

  @Override
  public Expr matches(Expr text, Regex regex) {
    return infix(text, MATCHES, text("^(?:" + regex.text() + ")$"));
  }

  @Override
  public Expr fail(Expr message, ColumnType type) {
    // Plain SQL cannot raise an error, but a failed cast quotes its operand. The planner would try
    // the cast of a constant even where no row reaches it, so an empty text makes it none.
    Expr atRunTime = infix(message, CONCAT, call("LEFT", raw("CURRENT_USER"), raw(0)));
    return cast(
        cast(cast(atRunTime, ColumnType.Scalar.INT), ColumnType.Scalar.TEXT),
        type.isText() ? ColumnType.Scalar.TEXT : type);
  }

  @Override
  public Expr tryNumber(Expr text, ColumnType type) {
    if (type instanceof ColumnType.Decimal) {
      return cast(text, type);
    }
    Expr exact = template("CAST({} AS DECIMAL)", text);
    Expr inRange =
        switch ((ColumnType.Scalar) type) {
          case SHORT -> between(exact, Short.MIN_VALUE, Short.MAX_VALUE);
          case INT -> between(exact, Integer.MIN_VALUE, Integer.MAX_VALUE);
          case LONG -> between(exact, Long.MIN_VALUE, Long.MAX_VALUE);
          default -> or(List.of(infix(exact, EQUALS, raw(0)), Floats.inRange(exact, type)));
        };
    return when(inRange, cast(type.isInteger() ? exact : text, type));
  }

  private static Expr between(Expr value, Object low, Object high) {
    return template("{} BETWEEN {} AND {}", value, raw(low), raw(high));
  }

  @Override
  public String datePattern() {
    String leapYear = "[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00";
    String monthAndDay =
        "(?:0?[1-9]|1[0-2])-(?:0?[1-9]|1[0-9]|2[0-8])|(?:0?[13-9]|1[0-2])-(?:29|30)|(?:0?[13578]|1[02])-31";
    return "(?!0000)(?:[0-9]{4}-(?:" + monthAndDay + ")|(?:" + leapYear + ")-0?2-29)";
  }

  @Override
  public Expr tryTime(Expr text, ColumnType type) {
    return cast(
        type == ColumnType.Scalar.DATE
            ? text
            : replace(text, new Regex("(\\.[0-9]{6})[0-9]+"), "\\1"),
        type);
  }

  /**
   * Without a safe cast, the text is reduced by the JSON grammar: strings to {@code s}, other
   * scalars to {@code v}, then innermost arrays and objects to {@code v} until nothing changes.
   */
  @Override
  public Expr tryJson(Expr text) {
    Expr strings = replace(text, new Regex(JSON_STRING), "\"");
    Expr scalars =
        replace(
            strings,
            new Regex("true|false|null|-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]{1,4})?"),
            "0");
    Expr shape = replace(scalars, new Regex("[ \\t\\n\\r]+"), "");
    Regex innermost = new Regex("\\[(?:[\"0](?:,[\"0])*)?\\]|[{](?:\":[\"0](?:,\":[\"0])*)?[}]");
    Expr valid =
        template(
            "EXISTS(WITH RECURSIVE _gl_step(_gl_shape) AS (SELECT {} UNION SELECT {} FROM _gl_step)"
                + " SELECT 1 FROM _gl_step WHERE _gl_shape IN ('0', '\"'))",
            shape,
            replace(raw("_gl_shape"), innermost, "0"));
    // A quote outside a string would pass for one, so the strings are also checked on their own.
    Expr quotesPair = matches(text, new Regex("(?:[^\"]|" + JSON_STRING + ")*"));
    return when(and(List.of(quotesPair, valid)), cast(text, ColumnType.Scalar.JSON));
  }

  @Override
  public Expr foreignText(Expr column) {
    // It may be an enum, which neither compares nor unites with text.
    return cast(column, ColumnType.Scalar.TEXT);
  }

  @Override
  public Expr jsonScalar(Expr json, List<String> keys) {
    return keys.isEmpty()
        ? infix(json, JSON_TEXT, text("{}"))
        : extract("JSONB_EXTRACT_PATH_TEXT", json, keys);
  }

  @Override
  public Expr jsonPart(Expr json, List<String> keys) {
    return call(
        "NULLIF",
        keys.isEmpty() ? json : extract("JSONB_EXTRACT_PATH", json, keys),
        cast(text("null"), ColumnType.Scalar.JSON));
  }

  private static Expr extract(String function, Expr json, List<String> keys) {
    return new Expr.Call(
        function, Stream.concat(Stream.of(json), keys.stream().map(Exprs::text)).toList());
  }

  @Override
  public Expr isJsonArray(Expr json) {
    return infix(call("JSONB_TYPEOF", json), EQUALS, text("array"));
  }

  @Override
  public Expr jsonElements(Expr json, boolean scalar) {
    return collect(
        call(scalar ? "JSONB_ARRAY_ELEMENTS_TEXT" : "JSONB_ARRAY_ELEMENTS", json), item -> item);
  }

  @Override
  public Expr mapList(Expr list, UnaryOperator<Expr> function) {
    return when(isNotNull(list), collect(call("UNNEST", list), function));
  }

  private static Expr collect(Expr elements, UnaryOperator<Expr> function) {
    return template(
        "ARRAY(SELECT {} FROM {} WITH ORDINALITY AS _gl_list("
            + ITEM
            + ", "
            + POSITION
            + ") ORDER BY "
            + POSITION
            + ")",
        function.apply(name("_gl_list", ITEM)),
        elements);
  }

  @Override
  public Expr anyElement(Expr list, UnaryOperator<Expr> predicate) {
    return template(
        "EXISTS(SELECT 1 FROM UNNEST({}) AS _gl_list(" + ITEM + ") WHERE {})",
        list,
        predicate.apply(name("_gl_list", ITEM)));
  }

  @Override
  public Expr foreignInstant(Expr column) {
    // The untyped literal takes the column's type, and a zoneless timestamp ignores its offset.
    return infix(
        cast(text("1970-01-01"), ColumnType.Scalar.WALL_CLOCK),
        PLUS,
        infix(column, MINUS, text("1970-01-01 00:00:00+00")));
  }

  @Override
  public Expr dateText(Expr date) {
    return call("TO_CHAR", cast(date, ColumnType.Scalar.WALL_CLOCK), text("YYYY-MM-DD"));
  }

  @Override
  public Expr timestampText(Expr timestamp) {
    return call("TO_CHAR", timestamp, text("YYYY-MM-DD HH24:MI:SS.US"));
  }

  @Override
  public Expr sortable(Expr value, ColumnType type) {
    boolean unordered =
        type instanceof ColumnType.Native own
            && (!own.hasEquality() || own.head().matches(".*char.*|.*text"));
    if (type.isText() || type.isJson() || type instanceof ColumnType.ListOf || unordered) {
      return template(
          "{} COLLATE \"C\"",
          type instanceof ColumnType.ListOf
              ? listAsText(value)
              : type.isText() ? value : cast(value, ColumnType.Scalar.TEXT));
    }
    return value;
  }

  /** With ICU, PostgreSQL makes several letters of some, such as SS of the sharp s. */
  @Override
  public Expr upper(Expr text) {
    Expr letter = name("_gl_list", ITEM);
    UnaryOperator<Expr> length = value -> call("LENGTH", value);
    Expr single =
        new Expr.Case(
            Stream.of(call("UPPER", letter), call("INITCAP", letter))
                .map(
                    capital -> new Expr.When(infix(length.apply(capital), EQUALS, raw(1)), capital))
                .toList(),
            letter);
    Expr letters = collect(call("REGEXP_SPLIT_TO_TABLE", text, text("")), unused -> single);
    Expr whole = call("UPPER", text);
    return when(
        infix(length.apply(whole), GREATER, length.apply(text)),
        call("ARRAY_TO_STRING", letters, text("")),
        whole);
  }

  /** With ICU, a dotted I would become two characters, and a sigma would depend on its place. */
  @Override
  public Expr lower(Expr text) {
    return call("LOWER", call("TRANSLATE", text, text("İΣ"), text("iσ")));
  }

  @Override
  public Select.Aliased days(int firstYear, int lastYear, String alias, String column) {
    return new DuckDbDialect().days(firstYear, lastYear, alias, column);
  }

  @Override
  public boolean readsJsonFractionsAsDoubles() {
    return false;
  }

  @Override
  public boolean emptiesBeforeQuery() {
    return true;
  }

  @Override
  public boolean hasIndexes() {
    return true;
  }

  @Override
  public boolean holdsNan(ColumnType type) {
    return type.isFloating() || type instanceof ColumnType.Decimal;
  }

  @Override
  public Expr wholeQuotient(Expr dividend, Expr divisor) {
    return call("DIV", dividend, divisor);
  }

  @Override
  public Optional<ColumnType> unsized(ColumnType.Native type) {
    String head =
        type.head().replaceFirst("^bit$", "varbit").replaceFirst("^char(acter)?$", "bpchar");
    return Optional.of(new ColumnType.Native(head + (type.isNested() ? "[]" : ""), type.held()));
  }
}
