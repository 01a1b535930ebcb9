package dev.grainline.internal.sqltree;

/** An operator between operands, and how tightly it binds them. */
public enum InfixOperator {
  OR("OR", 1),
  AND("AND", 1),
  EQUALS("=", 2),
  DIFFERS("<>", 2),
  LESS("<", 2),
  AT_MOST("<=", 2),
  GREATER(">", 2),
  AT_LEAST(">=", 2),
  SAME_AS("IS NOT DISTINCT FROM", 2),
  MATCHES("~", 2),
  GLOB("GLOB", 2),
  CONCAT("||", 2),
  JSON_TEXT("#>>", 2),
  PLUS("+", 2),
  MINUS("-", 2),
  TIMES("*", 2),
  DIVIDED("/", 2),
  MODULO("%", 2);

  final String symbol;

  /** Operators that engines or readers may rank differently share one, and so get brackets. */
  final int precedence;

  InfixOperator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  boolean isLogical() {
    return this == AND || this == OR;
  }

  /** Whether it holds of two values of which the first is the smaller. */
  public boolean isBelow() {
    return this == LESS || this == AT_MOST;
  }

  /** Of a comparison, the one that says the same of its operands the other way round. */
  public InfixOperator mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case AT_MOST -> AT_LEAST;
      case GREATER -> LESS;
      case AT_LEAST -> AT_MOST;
      default -> this;
    };
  }
}
