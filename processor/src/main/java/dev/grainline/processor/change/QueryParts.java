package dev.grainline.processor.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Takes a query apart into what computes each column and what chooses the rows. */
final class QueryParts {
  private static final Set<String> AFTER_JOIN =
      Set.of(
          "left", "right", "full", "inner", "cross", "join", "where", "group", "having", "qualify",
          "order", "union");

  private final Map<String, List<Syntax>> steps = new HashMap<>();
  private final Map<String, String> inlined = new HashMap<>();
  private final Set<List<Syntax>> used = new HashSet<>();
  private final Map<String, String> columns = new HashMap<>();
  private final List<String> rows = new ArrayList<>();
  private final List<String> joins = new ArrayList<>();

  QueryParts(List<Syntax> query) {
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
        .collect(joining(" | "));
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
    if (inlined.putIfAbsent(written, written) == null) {
      String definition = definition(requireNonNull(steps.get(step)), column);
      inlined.put(written, definition.isEmpty() ? written : definition);
    }
    return requireNonNull(inlined.get(written));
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
        findClauses(group.parts());
      } else if (!(part instanceof Syntax.SelectList)) {
        clause.add(part);
      }
    }
    addClause(clause);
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
