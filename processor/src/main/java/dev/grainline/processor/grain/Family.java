package dev.grainline.processor.grain;

import dev.grainline.internal.types.ColumnType;

/** A value's type, as far as comparing and truncating depend on it. */
public enum Family {
  TEXT,
  /** A number without a fraction, whatever type holds it. */
  WHOLE,
  /** A whole number that needs all 64 bits, such as a hash. */
  UNSIGNED,
  DECIMAL,
  FLOATING,
  BOOLEAN,
  UUID,
  DATE,
  /** A zoneless timestamp. */
  TIMESTAMP,
  WALL_CLOCK,
  WALL_CLOCK_LIST,
  ZONED,
  BYTES,
  TIME,
  DURATION,
  /** A type of the engine's own that can be a key. */
  NATIVE,
  NULL,
  OTHER;

  public static Family of(ColumnType type) {
    if (type instanceof ColumnType.Decimal decimal) {
      return decimal.scale() == 0 && decimal.precision() > 0 ? WHOLE : DECIMAL;
    }
    if (type instanceof ColumnType.Native own) {
      return ofEngine(own);
    }
    if (type instanceof ColumnType.ListOf list) {
      return of(list.element()).inList();
    }
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return type.isText() ? TEXT : OTHER;
    }
    return switch (scalar) {
      case TEXT -> TEXT;
      case SHORT, INT, LONG -> WHOLE;
      case FLOAT, DOUBLE -> FLOATING;
      case BOOLEAN -> BOOLEAN;
      case UUID -> Family.UUID;
      case DATE -> DATE;
      case INSTANT -> TIMESTAMP;
      case WALL_CLOCK -> WALL_CLOCK;
      case ZONED -> ZONED;
      case BYTES -> BYTES;
      case TIME -> TIME;
      case DURATION -> DURATION;
      default -> OTHER;
    };
  }

  private static Family ofEngine(ColumnType.Native type) {
    if (!type.canBeKey()) {
      return OTHER;
    }
    if (type.head().matches("u?(tiny|small|big|huge)?int(eger|128)?|bignum")) {
      return WHOLE;
    }
    return type.isNumeric()
        ? DECIMAL
        : type.head().matches("text|varchar|character varying") ? TEXT : NATIVE;
  }

  /** Of a list only this is kept, because SQL's type does not tell it from a list of instants. */
  public Family inList() {
    return this == WALL_CLOCK ? WALL_CLOCK_LIST : OTHER;
  }

  public Family element() {
    return this == WALL_CLOCK_LIST ? WALL_CLOCK : OTHER;
  }

  public boolean isNumber() {
    return isExactNumber() || this == FLOATING;
  }

  /** Whether it adds up as a number does, or is of a type that is not known. */
  public boolean mayBeNumber() {
    return isNumber() || this == DURATION || this == NATIVE || this == OTHER || this == NULL;
  }

  public boolean isTemporal() {
    return this == DATE || this == ZONED || isZonelessTimestamp();
  }

  private boolean isExactNumber() {
    return this == WHOLE || this == UNSIGNED || this == DECIMAL;
  }

  public boolean isZonelessTimestamp() {
    return this == TIMESTAMP || this == WALL_CLOCK;
  }

  /** Whether one value can equal at most one of the other family: 7 equals '7' and '07'. */
  public boolean comparesExactlyWith(Family other) {
    boolean zoneless =
        (this == DATE || isZonelessTimestamp()) && (other == DATE || other.isZonelessTimestamp());
    return (this == other && this != OTHER && this != FLOATING)
        || (isExactNumber() && other.isExactNumber())
        || zoneless;
  }

  /** Whether comparing with the other family parses this one, after which texts can be equal. */
  public boolean isParsedToMatch(Family other) {
    return this == TEXT && other != TEXT && other != OTHER && other != NULL;
  }
}
