package dev.grainline.processor.sqlmesh.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** SQL as nested tokens, without comments, spacing, quotes and the case of names. */
sealed interface Syntax {
  Set<String> AFTER_SELECT_LIST =
      Set.of(
          "from",
          "where",
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "limit",
          "union",
          "except",
          "intersect");

  /** Deeper brackets stay plain symbols, so that no text can overflow the stack. */
  int MAX_DEPTH = 32;

  /** A keyword, name, literal or symbol. */
  record Atom(String text) implements Syntax {}

  /** A name that was written in quotes, and so is no keyword. */
  record Quoted(String text) implements Syntax {}

  /** What stands in brackets. */
  record Group(List<Syntax> parts) implements Syntax {}

  /** The columns of one SELECT. */
  record SelectList(List<List<Syntax>> columns) implements Syntax {}

  /** Takes any text: a checked-in file may have been edited. */
  static List<Syntax> parse(String sql) {
    Deque<List<Syntax>> open = new ArrayDeque<>(List.of(new ArrayList<>()));
    int tooDeep = 0;
    for (Token token : Token.split(sql).stream().filter(Token::isCode).toList()) {
      int nesting =
          token.type() != Token.Type.SYMBOL
              ? 0
              : "([{".contains(token.text()) ? 1 : ")]}".contains(token.text()) ? -1 : 0;
      if (nesting > 0 && open.size() <= MAX_DEPTH) {
        open.push(new ArrayList<>());
      } else if (nesting < 0 && tooDeep == 0 && open.size() > 1) {
        close(open);
      } else {
        tooDeep = Math.max(0, tooDeep + nesting);
        open.getFirst().add(leaf(token));
      }
    }
    while (open.size() > 1) {
      close(open);
    }
    return withSelectLists(open.pop());
  }

  private static void close(Deque<List<Syntax>> open) {
    Group group = new Group(withSelectLists(open.pop()));
    open.getFirst().add(group);
  }

  private static Syntax leaf(Token token) {
    String lower = token.text().toLowerCase(Locale.ROOT);
    return switch (token.type()) {
      case STRING -> new Atom(token.text());
      case QUOTED -> new Quoted(lower.replace("\"", ""));
      default -> new Atom(lower);
    };
  }

  private static List<Syntax> withSelectLists(List<Syntax> flat) {
    List<Syntax> parts = new ArrayList<>();
    int at = 0;
    while (at < flat.size()) {
      Syntax part = flat.get(at++);
      parts.add(part);
      if (part.is("select")) {
        int start = at;
        while (at < flat.size() && !endsSelectList(flat.get(at - 1), flat.get(at))) {
          at++;
        }
        parts.add(new SelectList(split(flat.subList(start, at), ",")));
      }
    }
    return parts;
  }

  private static boolean endsSelectList(Syntax previous, Syntax part) {
    return part.is(";")
        || (part instanceof Atom word
            && AFTER_SELECT_LIST.contains(word.text())
            && Stream.of("distinct", "within", "as", ".").noneMatch(previous::is));
  }

  /** The runs between separators; none is empty. */
  static List<List<Syntax>> split(List<Syntax> parts, String separator) {
    List<List<Syntax>> runs = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= parts.size(); at++) {
      if (at == parts.size() || parts.get(at).is(separator)) {
        if (at > start) {
          runs.add(List.copyOf(parts.subList(start, at)));
        }
        start = at + 1;
      }
    }
    return runs;
  }

  /** These parts, and those of every bracket and selected column in them. */
  static Stream<List<Syntax>> levels(List<Syntax> parts) {
    return Stream.concat(
        Stream.of(parts),
        parts.stream().flatMap(part -> part.children().stream()).flatMap(Syntax::levels));
  }

  /** Every word, name, literal and symbol, at any depth. */
  static Set<String> words(List<Syntax> parts) {
    return levels(parts)
        .flatMap(List::stream)
        .filter(part -> part.children().isEmpty())
        .map(Syntax::text)
        .collect(toSet());
  }

  /** The {@code a.b} of each {@code a.b} and {@code catalog.a.b}, at any depth. */
  static Set<String> dottedNames(List<Syntax> parts) {
    return levels(parts)
        .flatMap(
            level ->
                IntStream.range(1, level.size() - 1)
                    .filter(at -> level.get(at).is("."))
                    .mapToObj(at -> level.get(at - 1).text() + "." + level.get(at + 1).text()))
        .collect(toSet());
  }

  /** Equal for SQL that SQLMesh renders alike. */
  static String text(List<Syntax> parts) {
    return parts.stream().map(Syntax::text).collect(joining(" "));
  }

  default String text() {
    String inner = children().stream().map(Syntax::text).collect(joining(", "));
    return this instanceof Group ? "(" + inner + ")" : inner;
  }

  default List<List<Syntax>> children() {
    if (this instanceof Group group) {
      return List.of(group.parts());
    }
    return this instanceof SelectList select ? select.columns() : List.of();
  }

  default boolean is(String keywordOrSymbol) {
    return this instanceof Atom atom && atom.text().equals(keywordOrSymbol);
  }
}
