package dev.grainline.processor.sqlmesh.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Takes a query apart into what computes each column and what chooses the rows. */
final class QueryParts {
  private static final Set<String> AFTER_JOIN =
      Set.of(
          "left", "right", "full", "inner", "cross", "join", "where", "group", "having", "qualify",
          "order", "union");

  /** The alias under which a generated model reads the text of a {@code @Query}. */
  private static final String USERS_STEP = "query";

  // Steps that read steps can be thousands deep, and can double the text each time.
  private static final int MAX_DEPTH = 16;
  private static final int MAX_LENGTH = 10_000;

  private final Map<String, List<Syntax>> steps = new HashMap<>();
  private final Map<String, String> inlined = new HashMap<>();
  private final Set<List<Syntax>> used = new HashSet<>();
  private final Map<String, String> columns = new HashMap<>();
  private final List<String> rows = new ArrayList<>();
  private final List<String> joins = new ArrayList<>();
  private int depth;

  QueryParts(List<Syntax> written) {
    List<Syntax> query = Qualified.query(written);
    Syntax.levels(query).forEach(this::findSteps);
    selected(query).forEach(column -> columns.put(name(column), definition(query, name(column))));
    findClauses(query);
    // A user's step can be read under another alias; what it computes may then matter to any row.
    Syntax.levels(query)
        .flatMap(QueryParts::selected)
        .filter(column -> !used.contains(column))
        .map(this::inline)
        .forEach(rows::add);
  }

  /** The columns of the outermost SELECTs. */
  static Stream<List<Syntax>> selected(List<Syntax> query) {
    return query.stream()
        .filter(Syntax.SelectList.class::isInstance)
        .flatMap(select -> select.children().stream());
  }

  static String name(List<Syntax> column) {
    return column.get(column.size() - 1).text();
  }

  /** The column's expression, with the steps that it reads written out. */
  String column(String name) {
    return columns.getOrDefault(name, "");
  }

  /** The functions, operators and literals with which a {@code @Query} makes the column. */
  Optional<String> usersOperations(String column) {
    if (!steps.containsKey(USERS_STEP)) {
      return Optional.empty();
    }
    List<Token> tokens =
        Token.split(read(USERS_STEP, column)).stream().filter(Token::isCode).toList();
    SortedSet<String> operations = new TreeSet<>();
    for (int at = 0; at < tokens.size(); at++) {
      String text = tokens.get(at).text();
      boolean call = at + 1 < tokens.size() && tokens.get(at + 1).text().equals("(");
      boolean name = tokens.get(at).type() == Token.Type.WORD && !call && !text.matches("[0-9]+");
      if (!name && !text.matches("cast|[(),.;]")) {
        operations.add(text);
      }
    }
    return Optional.of(
        operations.isEmpty() ? "selected as it is" : "made with " + String.join(" ", operations));
  }

  /** Inputs, filters, grouping and order: a change here can reach every column. */
  List<String> rows() {
    return rows;
  }

  /** The left joins, which only matter to the columns that come through them. */
  List<String> joins() {
    return joins;
  }

  private void findSteps(List<Syntax> level) {
    for (int at = 1; at + 1 < level.size(); at++) {
      if (level.get(at).is("as")) {
        addStep(level.get(at - 1), level.get(at + 1));
        addStep(level.get(at + 1), level.get(at - 1));
      }
    }
  }

  private void addStep(Syntax name, Syntax body) {
    if (body instanceof Syntax.Group group && selected(group.parts()).findAny().isPresent()) {
      steps.put(name.text(), group.parts());
    }
  }

  private String definition(List<Syntax> query, String name) {
    List<List<Syntax>> branches =
        selected(query).filter(column -> name(column).equals(name)).toList();
    used.addAll(branches);
    return branches.stream()
        .map(
            column ->
                column.size() > 2 && column.get(column.size() - 2).is("as")
                    ? column.subList(0, column.size() - 2)
                    : column)
        .map(this::inline)
        .collect(joining(" ; "));
  }

  private String inline(List<Syntax> parts) {
    List<String> texts = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      Syntax part = parts.get(at);
      if (at + 2 < parts.size() && parts.get(at + 1).is(".") && steps.containsKey(part.text())) {
        texts.add(read(part.text(), parts.get(at + 2).text()));
        at += 2;
      } else if (part.children().isEmpty()) {
        texts.add(part.text());
      } else {
        texts.add(part.children().stream().map(this::inline).collect(joining(" , ", "( ", " )")));
      }
    }
    return String.join(" ", texts);
  }

  private String read(String step, String column) {
    String written = step + " . " + column;
    // An input can go by the name of a step; the first entry then ends the recursion.
    if (depth < MAX_DEPTH && inlined.putIfAbsent(written, written) == null) {
      depth++;
      String definition = definition(requireNonNull(steps.get(step)), column);
      depth--;
      inlined.put(written, definition.isEmpty() ? written : shortened(definition));
    }
    return inlined.getOrDefault(written, written);
  }

  /** Keeps what callers look for: whether two texts differ, and which names they hold. */
  private static String shortened(String text) {
    return text.length() <= MAX_LENGTH
        ? text
        : Stream.of(text.split(" ", -1))
            .distinct()
            .collect(joining(" ", Fingerprint.sha256(text) + " ", ""));
  }

  private void findClauses(List<Syntax> query) {
    List<Syntax> clause = new ArrayList<>();
    for (Syntax part : query) {
      boolean opensClause =
          part.is("select")
              || (part instanceof Syntax.Atom word && AFTER_JOIN.contains(word.text()));
      if (opensClause && !(part.is("join") && clause.size() <= 2)) {
        addClause(clause);
        clause = new ArrayList<>();
      }
      if (part instanceof Syntax.Group group && steps.containsValue(group.parts())) {
        if (!clause.isEmpty() && clause.get(0).is("left")) {
          addJoined(group.parts(), clause);
        } else {
          findClauses(group.parts());
        }
      } else if (!(part instanceof Syntax.SelectList)) {
        clause.add(part);
      }
    }
    addClause(clause);
  }

  /** A left-joined step, such as that of an as-of join, chooses matches and no rows. */
  private void addJoined(List<Syntax> step, List<Syntax> join) {
    step.stream().filter(part -> !(part instanceof Syntax.SelectList)).forEach(join::add);
    // Generated steps quote their columns, and are always read by their alias.
    selected(step)
        .filter(column -> column.get(column.size() - 1) instanceof Syntax.Quoted)
        .forEach(used::add);
  }

  private void addClause(List<Syntax> clause) {
    // The names of steps, and the reading of one by the next, choose no rows.
    boolean plumbing =
        clause.stream()
            .allMatch(
                part ->
                    steps.containsKey(part.text())
                        || Stream.of("with", "as", ",", "select", "from").anyMatch(part::is));
    if (!plumbing) {
      (clause.get(0).is("left") ? joins : rows).add(inline(clause));
    }
  }
}
