package dev.grainline.internal.types;

import dev.grainline.internal.names.Identifiers;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;

/** What a column holds. */
public sealed interface ColumnType {

  /** The Java type, as messages name it. */
  String label();

  /** The types without parameters. */
  enum Scalar implements ColumnType {
    TEXT("String"),
    JSON("@Json String"),
    BOOLEAN("boolean"),
    SHORT("short"),
    INT("int"),
    LONG("long"),
    FLOAT("float"),
    DOUBLE("double"),
    DATE("LocalDate"),
    UUID("UUID"),
    /** A zoneless timestamp that holds UTC. */
    INSTANT("Instant"),
    ZONED("OffsetDateTime"),
    WALL_CLOCK("LocalDateTime"),
    BYTES("byte[]"),
    TIME("LocalTime"),
    /** An interval without months, whose days have 24 hours. */
    DURATION("Duration"),
    /** Stands in after an error, and passes every later check so that no second error follows. */
    UNKNOWN("?");

    private final String label;

    Scalar(String label) {
      this.label = label;
    }

    @Override
    public String label() {
      return label;
    }
  }

  /** An exact number. */
  record Decimal(int precision, int scale) implements ColumnType {
    public static final int MAX_PRECISION = 38;

    /** The most digits that a double keeps of any number. */
    public static final int DOUBLE_DIGITS = 15;

    /** A number inside a JSON document, whose digits only its reader states. */
    public static final Decimal UNSIZED = new Decimal(0, 0);

    @Override
    public String label() {
      return precision == 0 ? "BigDecimal" : "BigDecimal(" + precision + ", " + scale + ")";
    }
  }

  /** An array. */
  record ListOf(ColumnType element) implements ColumnType {
    @Override
    public String label() {
      return "List<" + element.label() + ">";
    }
  }

  /** Text from a fixed set. */
  record Enumerated(String javaName, List<Constant> constants) implements ColumnType {
    @Override
    public String label() {
      return Identifiers.simpleName(javaName);
    }

    public List<String> storedValues() {
      return constants.stream().map(Constant::stored).toList();
    }
  }

  /** An enum constant, its text, and the other texts that mean it. */
  record Constant(String name, String stored, List<String> aliases) {}

  /** JSON in the shape of a record, or an array of such. */
  record Document(String record, boolean many) implements ColumnType {
    @Override
    public String label() {
      return many ? "List<" + Identifiers.simpleName(record) + ">" : Identifiers.simpleName(record);
    }
  }

  /**
   * A type of the engine's own, whose values are passed on untouched.
   *
   * @param sql known to be a type and nothing else, with its names in lower case
   * @param held what Java sees of a value; a decimal has no digits
   */
  record Native(String sql, ColumnType held) implements ColumnType {
    private static final int STAND_IN_SCALE = 12;

    @Override
    public String label() {
      return "@SqlType(\"" + sql + "\") " + held.label();
    }

    /** The type without its sizes and members; of an array, that of its elements. */
    public String head() {
      return sql.replaceAll("\\(.*\\)|\\[[0-9]*]", "");
    }

    public boolean isNested() {
      return sql.endsWith("]") || head().matches("struct|row|map|union|array");
    }

    public boolean isNumeric() {
      return !isNested() && head().matches("numeric|decimal");
    }

    /** Whether a cast to it may cut or round a value. */
    public boolean isSized() {
      return head().matches("bit|char|character")
          || (sql.contains("(")
              && head().matches("numeric|decimal|var(char|bit)|bpchar|character varying|time.*"));
    }

    /** PostgreSQL has no equality for these, or one that looks only at the area. */
    public boolean hasEquality() {
      return !head().matches("json|jsonpath|xml|point|polygon|path|box|circle|line|lseg");
    }

    /** What holds its values on an engine that lacks it. */
    public ColumnType standIn() {
      if (!held.element().equals(Decimal.UNSIZED)) {
        return held;
      }
      ColumnType number = new Decimal(Decimal.MAX_PRECISION, STAND_IN_SCALE);
      return held instanceof ListOf ? new ListOf(number) : number;
    }
  }

  /** What Java sees of a value; that differs only for a type of the engine's own. */
  default ColumnType held() {
    return this;
  }

  /** What a list holds; any other type is its own element. */
  default ColumnType element() {
    return this;
  }

  /** The class of a single value that is no document, boxed; an enum is its text. */
  default Class<?> javaClass() {
    if (!(this instanceof Scalar scalar)) {
      return isText() ? String.class : BigDecimal.class;
    }
    return switch (scalar) {
      case TEXT, JSON, UNKNOWN -> String.class;
      case BOOLEAN -> Boolean.class;
      case SHORT -> Short.class;
      case INT -> Integer.class;
      case LONG -> Long.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DATE -> LocalDate.class;
      case UUID -> UUID.class;
      case INSTANT -> Instant.class;
      case ZONED -> OffsetDateTime.class;
      case WALL_CLOCK -> LocalDateTime.class;
      case BYTES -> byte[].class;
      case TIME -> LocalTime.class;
      case DURATION -> Duration.class;
    };
  }

  /** The digits after the point of an exact number. */
  default int scale() {
    return 0;
  }

  /** The type of this kind that holds the greatest numbers. */
  default ColumnType widest() {
    if (this instanceof Decimal) {
      return new Decimal(Decimal.MAX_PRECISION, scale());
    }
    return isInteger() ? Scalar.LONG : isFloating() ? Scalar.DOUBLE : this;
  }

  default boolean isUnknown() {
    return this == Scalar.UNKNOWN;
  }

  default boolean isText() {
    return this == Scalar.TEXT || this instanceof Enumerated;
  }

  default boolean isJson() {
    return this == Scalar.JSON || this instanceof Document;
  }

  default boolean isInteger() {
    return this == Scalar.SHORT || this == Scalar.INT || this == Scalar.LONG;
  }

  default boolean isFloating() {
    return this == Scalar.FLOAT || this == Scalar.DOUBLE;
  }

  default boolean isNumber() {
    return isInteger() || isFloating() || this instanceof Decimal;
  }

  /** Whether it is a decimal with more digits than a double keeps, or a list of such. */
  default boolean outgrowsDouble() {
    return element() instanceof Decimal decimal && decimal.precision() > Decimal.DOUBLE_DIGITS;
  }

  default boolean isPointInTime() {
    return this == Scalar.INSTANT || this == Scalar.ZONED;
  }

  default boolean isTemporal() {
    return isPointInTime() || this == Scalar.DATE || this == Scalar.WALL_CLOCK;
  }

  /** Whether it is carried and compared, but is no number, date or text to compute with. */
  default boolean isOpaque() {
    return this == Scalar.BYTES
        || this == Scalar.TIME
        || this == Scalar.DURATION
        || this instanceof Native;
  }

  /** Whether a reference of this type can go to a key of the other. */
  default boolean comparesWith(ColumnType other) {
    return equals(other)
        || (this instanceof Native ours
            && other instanceof Native theirs
            && ours.sql().equals(theirs.sql()))
        || (isInteger() && other.isInteger())
        || (this instanceof Decimal && other instanceof Decimal);
  }

  /** Whether equality is exact and the same on every engine. */
  default boolean canBeKey() {
    if (this instanceof Native own) {
      return own.hasEquality() && !own.isNested() && own.held().canBeKey();
    }
    return !isFloating() && !isJson() && !(this instanceof ListOf);
  }
}
