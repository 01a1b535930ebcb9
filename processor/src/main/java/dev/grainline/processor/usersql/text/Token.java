package dev.grainline.processor.usersql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A piece of SQL text. Tokens serve to edit the text; DuckDB does the parsing. */
public record Token(Type type, int start, int end, String text) {

  /** What a token is. */
  public enum Type {
    WORD,
    QUOTED,
    STRING,
    MACRO,
    COMMENT,
    SPACE,
    SYMBOL
  }

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}\\p{M}_$]*+");
  private static final Pattern MACRO = Pattern.compile("@(?:[A-Za-z_]\\w*+|\\{\\w*+}?|(?='))");
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[A-Za-z_]\\w*+)?\\$");

  public boolean is(String symbolOrKeyword) {
    return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(symbolOrKeyword);
  }

  /** What a closed string in plain quotes holds. */
  public String value() {
    return text.substring(1, text.length() - 1).replace("''", "'");
  }

  public boolean isPlainString() {
    return type == Type.STRING && text.length() > 1 && text.startsWith("'") && text.endsWith("'");
  }

  /** The text, without the quotes of a quoted name. */
  public String name() {
    return type == Type.QUOTED ? text.replaceAll("^\"|\"$", "").replace("\"\"", "\"") : text;
  }

  public boolean isCode() {
    return type != Type.COMMENT && type != Type.SPACE;
  }

  /** An unclosed string or comment runs to the end, where the parser will report it. */
  public static List<Token> split(String sql) {
    List<Token> tokens = new ArrayList<>();
    for (int at = 0; at < sql.length(); at = tokens.get(tokens.size() - 1).end()) {
      tokens.add(read(sql, at));
    }
    return tokens;
  }

  private static Token read(String sql, int at) {
    char first = sql.charAt(at);
    if (first == '\'' || first == '"') {
      return of(first == '"' ? Type.QUOTED : Type.STRING, sql, at, quoteEnd(sql, at, false));
    }
    if (sql.regionMatches(true, at, "e'", 0, 2)) {
      return of(Type.STRING, sql, at, quoteEnd(sql, at + 1, true));
    }
    if (sql.startsWith("--", at)) {
      int end = at;
      while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
        end++;
      }
      return of(Type.COMMENT, sql, at, end);
    }
    if (sql.startsWith("/*", at)) {
      return of(Type.COMMENT, sql, at, commentEnd(sql, at));
    }
    if (Character.isWhitespace(first)) {
      return of(Type.SPACE, sql, at, at + 1);
    }
    Matcher match = DOLLAR_QUOTE.matcher(sql).region(at, sql.length());
    if (match.lookingAt()) {
      int close = sql.indexOf(match.group(), match.end());
      return of(Type.STRING, sql, at, close < 0 ? sql.length() : close + match.group().length());
    }
    if (match.usePattern(MACRO).lookingAt()) {
      return of(Type.MACRO, sql, at, match.end());
    }
    return match.usePattern(WORD).lookingAt()
        ? of(Type.WORD, sql, at, match.end())
        : of(Type.SYMBOL, sql, at, sql.offsetByCodePoints(at, 1));
  }

  private static int quoteEnd(String sql, int open, boolean backslashEscapes) {
    char quote = sql.charAt(open);
    int at = open + 1;
    while (at < sql.length()) {
      boolean doubled =
          sql.charAt(at) == quote && at + 1 < sql.length() && sql.charAt(at + 1) == quote;
      if (doubled || (backslashEscapes && sql.charAt(at) == '\\')) {
        at += 2;
      } else if (sql.charAt(at++) == quote) {
        return at;
      }
    }
    return sql.length();
  }

  private static int commentEnd(String sql, int open) {
    int depth = 0;
    int at = open;
    while (at < sql.length()) {
      int step = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      depth += step;
      at += step == 0 ? 1 : 2;
      if (depth == 0) {
        return at;
      }
    }
    return sql.length();
  }

  private static Token of(Type type, String sql, int start, int end) {
    return new Token(type, start, end, sql.substring(start, end));
  }
}
