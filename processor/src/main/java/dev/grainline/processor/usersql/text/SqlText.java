package dev.grainline.processor.usersql.text;

import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The user's SQL as tokens, with the searches that editing it needs. */
public final class SqlText {
  private static final Set<String> AFTER_PROJECTION =
      Set.of(
          ",",
          ";",
          "from",
          "where",
          "group",
          "having",
          "qualify",
          "window",
          "order",
          "limit",
          "offset",
          "fetch",
          "using",
          "union",
          "intersect",
          "except");

  private final Written written;
  private final List<Token> tokens;
  private final List<Token> code;

  public SqlText(Written written) {
    this.written = written;
    this.tokens = Token.split(written.value());
    this.code = tokens.stream().filter(Token::isCode).toList();
  }

  public String value() {
    return written.value();
  }

  public Origin at(int offset) {
    return written.origin().atOffset(Math.min(offset, value().length()));
  }

  public List<Token> tokens() {
    return tokens;
  }

  /** The tokens other than space and comments. */
  public List<Token> code() {
    return code;
  }

  public boolean is(int index, String symbolOrKeyword) {
    return index >= 0 && index < code.size() && code.get(index).is(symbolOrKeyword);
  }

  public boolean isAny(int index, String... symbolsOrKeywords) {
    return Stream.of(symbolsOrKeywords).anyMatch(word -> is(index, word));
  }

  /** The index in {@link #code} of the token at the offset, or of the next one. */
  public int indexAt(int offset) {
    int found =
        Collections.binarySearch(
            code,
            new Token(Token.Type.SPACE, offset, offset + 1, ""),
            Comparator.comparingInt(Token::end));
    return Math.min(found >= 0 ? found : -found - 1, code.size() - 1);
  }

  /** One part of the dotted name that starts at the offset. */
  public Token namePart(int offset, int part) {
    return code.get(Math.min(indexAt(offset) + 2 * part, code.size() - 1));
  }

  /** Where a name first stands from the offset on, for nodes that DuckDB gives no position. */
  public int find(String name, int from) {
    return code.stream()
        .filter(
            token -> token.start() >= from && token.text().replace("\"", "").equalsIgnoreCase(name))
        .findFirst()
        .map(Token::start)
        .orElse(from);
  }

  /** The index of the bracket that closes the one at the index, or -1. */
  public int closing(int open) {
    int depth = 0;
    for (int i = open; i < code.size(); i++) {
      depth += nesting(code.get(i));
      if (depth == 0) {
        return i;
      }
    }
    return -1;
  }

  /** What stands between the commas in the closed bracket at the index. */
  public List<List<Token>> arguments(int open) {
    List<List<Token>> arguments = new ArrayList<>();
    int close = closing(open);
    int start = open + 1;
    int depth = 0;
    for (int i = start; i <= close; i++) {
      depth += nesting(code.get(i));
      if (i == close || (depth == 0 && is(i, ","))) {
        arguments.add(code.subList(start, i));
        start = i + 1;
      }
    }
    return arguments;
  }

  /** The first closing bracket without a partner. */
  public Optional<Token> strayBracket() {
    int depth = 0;
    for (Token token : code) {
      depth += nesting(token);
      if (depth < 0) {
        return Optional.of(token);
      }
    }
    return Optional.empty();
  }

  /** SQLMesh's parser recurses for each level, and Python's stack is short. */
  public int deepestNesting() {
    int depth = 0;
    int deepest = 0;
    for (Token token : code) {
      depth += token.is("case") ? 1 : token.is("end") ? -1 : nesting(token);
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  /** Where the select-list item that holds the offset ends. */
  public int projectionEnd(int offset) {
    int first = indexAt(offset);
    while (is(first - 1, "(")) {
      first--;
    }
    int depth = 0;
    int last = first;
    for (int i = first; i < code.size(); i++) {
      depth += nesting(code.get(i));
      if (depth < 0
          || (depth == 0
              && !is(i - 1, ".")
              && AFTER_PROJECTION.contains(code.get(i).text().toLowerCase(Locale.ROOT)))) {
        break;
      }
      last = i;
    }
    return code.get(last).end();
  }

  private static int nesting(Token token) {
    return token.is("(") || token.is("[") || token.is("{")
        ? 1
        : token.is(")") || token.is("]") || token.is("}") ? -1 : 0;
  }
}
