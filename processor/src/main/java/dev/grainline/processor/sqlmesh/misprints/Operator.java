package dev.grainline.processor.sqlmesh.misprints;

import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An operator of DuckDB or PostgreSQL that follows an operand.
 *
 * @param name its symbol, or its main word in lower case
 * @param end the index in {@link SqlText#code} after it
 * @param engine how tightly the engine binds it
 * @param sqlglot how tightly SQLGlot does
 * @param negated whether SQLGlot prints its NOT in front of the left operand
 */
record Operator(String name, int end, Level engine, Level sqlglot, boolean negated) {
  private static final String SYMBOLS = "+-*/<>=~!@#%^&|?";

  /** From the loosest to the tightest. */
  enum Level {
    NOT,
    IS,
    COMPARISON,
    RANGE,
    OTHER,
    SUM,
    PRODUCT,
    POWER,
    SIGN,
    ARROW,
    OPERAND;

    boolean isBelow(Level other) {
      return compareTo(other) < 0;
    }

    Level above() {
      return Stream.of(values()).filter(this::isBelow).findFirst().orElseThrow();
    }
  }

  static Optional<Operator> at(SqlText text, int at) {
    String symbol = symbolAt(text, at);
    return symbol.isEmpty() ? ofWords(text, at) : ofSymbol(symbol, at + symbol.length());
  }

  /** The engines read as many symbols as they can, but give back a sign at the end. */
  static String symbolAt(SqlText text, int at) {
    StringBuilder symbol = new StringBuilder();
    List<Token> code = text.code();
    for (int i = at;
        i < code.size()
            && code.get(i).type() == Token.Type.SYMBOL
            && SYMBOLS.contains(code.get(i).text())
            && (i == at || code.get(i - 1).end() == code.get(i).start());
        i++) {
      symbol.append(code.get(i).text());
    }
    String all = symbol.toString();
    return all.matches("[-+*/<>=]+") ? all.replaceFirst("(?<=.)[-+]+$", "") : all;
  }

  boolean isArrow() {
    return name.equals("->") || name.equals("->>");
  }

  /** Whether nothing follows it, as with IS NULL. */
  boolean isTest() {
    return name.equals("is");
  }

  Operator withLevels(Level ofEngine, Level ofSqlglot) {
    return new Operator(name, end, ofEngine, ofSqlglot, negated);
  }

  private static Optional<Operator> ofSymbol(String symbol, int end) {
    Level engine =
        switch (symbol) {
          case "=", "==", "<>", "!=", "<", ">", "<=", ">=" -> Level.COMPARISON;
          case "+", "-" -> Level.SUM;
          case "*", "/", "//", "%" -> Level.PRODUCT;
          case "^", "**" -> Level.POWER;
          default -> Level.OTHER;
        };
    Level sqlglot =
        switch (symbol) {
          case "->", "->>", "#>", "#>>", "?" -> Level.ARROW;
          case "||", "&", "|", "#", "<<", ">>" -> Level.OTHER;
          default -> engine == Level.OTHER ? Level.RANGE : engine;
        };
    // => names an argument, and ! is DuckDB's factorial.
    return Optional.of(new Operator(symbol, end, engine, sqlglot, symbol.startsWith("!~")))
        .filter(unused -> !symbol.equals("=>") && !symbol.equals("!"));
  }

  private static Optional<Operator> ofWords(SqlText text, int at) {
    if (text.is(at, "is")) {
      boolean not = text.is(at + 1, "not");
      int word = not ? at + 2 : at + 1;
      return text.is(word, "distinct") && text.is(word + 1, "from")
          ? test("distinct", word + 2, false)
          : text.isAny(word, "null", "true", "false", "unknown", "json")
              ? test("is", word + 1, not)
              : Optional.empty();
    }
    boolean not = text.is(at, "not");
    int word = not ? at + 1 : at;
    if (not ? text.is(word, "null") : text.isAny(word, "isnull", "notnull")) {
      return test("is", word + 1, !text.is(word, "isnull"));
    }
    if (!text.isAny(word, "in", "between", "like", "ilike", "glob", "similar")) {
      return Optional.empty();
    }
    String name = text.code().get(word).text().toLowerCase(Locale.ROOT);
    int end = text.isAny(word + 1, "to", "symmetric", "asymmetric") ? word + 2 : word + 1;
    return Optional.of(
        new Operator(name, end, Level.RANGE, Level.RANGE, not && !name.endsWith("like")));
  }

  private static Optional<Operator> test(String name, int end, boolean negated) {
    return Optional.of(new Operator(name, end, Level.IS, Level.RANGE, negated));
  }
}
