package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.grainline.processor.run.Engine;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A component's type. Whole numbers are held as Long, floats as Double, all timestamps as
 * LocalDateTime (in UTC, unless wall-clock), and UUIDs and JSON as their text.
 */
sealed interface Type {
  DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  String java();

  /** The type of a source's column. */
  String sql(Engine engine);

  default String annotations() {
    return this == Scalar.JSON ? "@Json " : "";
  }

  /** The text that the value converts to, and that annotations take. */
  default String text(Object value) {
    return value instanceof LocalDateTime time
        ? MICROS.format(time)
        : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  /** The text in which {@code LiveProject} reports the value. */
  default String cell(Object value) {
    return value instanceof LocalDateTime
        ? text(value).replace(".000000", "") + (this == Scalar.ZONED ? "Z" : "")
        : text(value);
  }

  default String literal(Object value, Engine engine) {
    String text = Quotes.sql(text(value) + (this == Scalar.ZONED ? "+00:00" : ""));
    return "CAST(" + text + " AS " + sql(engine) + ")";
  }

  default boolean is(Type... types) {
    return List.of(types).contains(this);
  }

  default boolean isWhole() {
    return is(Scalar.SHORT, Scalar.INT, Scalar.LONG);
  }

  default boolean isNumber() {
    return isWhole() || is(Scalar.FLOAT, Scalar.DOUBLE) || this instanceof Decimal;
  }

  default boolean isTime() {
    return is(Scalar.DATE, Scalar.INSTANT, Scalar.ZONED, Scalar.WALL_CLOCK);
  }

  default boolean isSortable() {
    return !(this instanceof ListOf || this instanceof Document || this == Scalar.JSON);
  }

  default boolean canBeKey() {
    return isSortable() && !is(Scalar.FLOAT, Scalar.DOUBLE);
  }

  /** Text goes by code point. */
  static int compare(Object a, Object b) {
    if (a instanceof Number) {
      return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()));
    }
    if (a instanceof LocalDateTime time) {
      return time.compareTo((LocalDateTime) b);
    }
    return Arrays.compare(a.toString().codePoints().toArray(), b.toString().codePoints().toArray());
  }

  enum Scalar implements Type {
    TEXT("String", "VARCHAR"),
    JSON("String", "JSON"),
    BOOLEAN("Boolean", "BOOLEAN"),
    SHORT("Short", "SMALLINT"),
    INT("Integer", "INT"),
    LONG("Long", "BIGINT"),
    FLOAT("Float", "REAL"),
    DOUBLE("Double", "DOUBLE PRECISION"),
    UUID("UUID", "UUID"),
    DATE("LocalDate", "DATE"),
    INSTANT("Instant", "TIMESTAMP(6)"),
    ZONED("OffsetDateTime", "TIMESTAMP(6) WITH TIME ZONE"),
    WALL_CLOCK("LocalDateTime", "TIMESTAMP(6)");

    private final String java;
    private final String sql;

    Scalar(String java, String sql) {
      this.java = java;
      this.sql = sql;
    }

    @Override
    public String java() {
      return java;
    }

    @Override
    public String sql(Engine engine) {
      return switch (this) {
        case JSON -> engine.pick(sql, "JSONB", "VARCHAR");
        case SHORT -> engine.pick(sql, sql, "INT");
        case ZONED -> engine.pick("TIMESTAMPTZ", sql, sql);
        default -> sql;
      };
    }
  }

  record Decimal(int precision, int scale) implements Type {
    @Override
    public String java() {
      return "BigDecimal";
    }

    @Override
    public String sql(Engine engine) {
      return "DECIMAL(" + precision + ", " + scale + ")";
    }

    @Override
    public String annotations() {
      return "@Decimal(precision = " + precision + ", scale = " + scale + ") ";
    }
  }

  /** An enum. Each stored text has one alias. */
  record Choice(String java, List<String> stored) implements Type {
    static String alias(String text) {
      return "~" + text;
    }

    @Override
    public String sql(Engine engine) {
      return "VARCHAR";
    }
  }

  record ListOf(Type element) implements Type {
    @Override
    public String java() {
      return "List<" + element.java() + ">";
    }

    @Override
    public String sql(Engine engine) {
      return element instanceof Document
          ? element.sql(engine)
          : engine == Engine.TRINO
              ? "ARRAY(" + element.sql(engine) + ")"
              : element.sql(engine) + "[]";
    }

    @Override
    public String annotations() {
      return element.annotations();
    }

    @Override
    public String text(Object value) {
      return json(this, value).toString();
    }

    @Override
    public String cell(Object value) {
      return element instanceof Document
          ? text(value)
          : ((List<?>) value).stream().map(element::cell).toList().toString();
    }

    @Override
    public String literal(Object value, Engine engine) {
      return element instanceof Document
          ? Type.super.literal(value, engine)
          : ((List<?>) value)
              .stream()
                  .map(item -> element.literal(item, engine))
                  .collect(joining(", ", "CAST(ARRAY[", "] AS " + sql(engine) + ")"));
    }
  }

  /** A nested record, whose values are rows. */
  record Document(String java, List<Column> fields) implements Type {
    @Override
    public String sql(Engine engine) {
      return Scalar.JSON.sql(engine);
    }

    @Override
    public String text(Object value) {
      return json(this, value).toString();
    }
  }

  private static JsonElement json(Type type, @Nullable Object value) {
    if (value == null) {
      return JsonNull.INSTANCE;
    }
    if (type instanceof Document document) {
      JsonObject object = new JsonObject();
      document.fields.forEach(
          field -> object.add(field.name(), json(field.type(), ((Row) value).get(field))));
      return object;
    }
    if (type instanceof ListOf list) {
      JsonArray array = new JsonArray();
      ((List<?>) value).forEach(item -> array.add(json(list.element, item)));
      return array;
    }
    return type.isNumber() || type.is(Scalar.BOOLEAN, Scalar.JSON)
        ? JsonParser.parseString(type.text(value))
        : new JsonPrimitive(type.text(value));
  }
}
