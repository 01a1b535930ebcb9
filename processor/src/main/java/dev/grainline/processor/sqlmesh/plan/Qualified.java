package dev.grainline.processor.sqlmesh.plan;

import java.util.ArrayList;
import java.util.List;

/**
 * Puts the alias of a generated SELECT's only table before its bare columns, so that a column reads
 * the same whether or not the query has a join.
 */
final class Qualified {
  private static final Syntax DOT = new Syntax.Atom(".");

  private Qualified() {}

  static List<Syntax> query(List<Syntax> query) {
    List<Syntax> whole = new ArrayList<>();
    for (List<Syntax> branch : Syntax.split(query, "union")) {
      if (!whole.isEmpty()) {
        whole.add(new Syntax.Atom("union"));
      }
      whole.addAll(branch(branch));
    }
    return whole;
  }

  private static List<Syntax> branch(List<Syntax> parts) {
    int from = parts.indexOf(new Syntax.Atom("from"));
    if (from < 1) {
      return parts;
    }
    int rest = from + 1;
    while (rest < parts.size()
        && !(parts.get(rest) instanceof Syntax.Atom word
            && Syntax.AFTER_SELECT_LIST.contains(word.text()))) {
      rest++;
    }
    Syntax alias = parts.get(rest - 1);
    boolean single =
        alias instanceof Syntax.Quoted && parts.stream().noneMatch(part -> part.is("join"));
    List<Syntax> result = new ArrayList<>();
    for (Syntax part : parts.subList(0, from)) {
      if (part instanceof Syntax.Group step) {
        result.add(new Syntax.Group(query(step.parts())));
      } else if (single && part instanceof Syntax.SelectList select) {
        result.add(
            new Syntax.SelectList(
                select.columns().stream().map(column -> columns(column, alias)).toList()));
      } else {
        result.add(part);
      }
    }
    result.addAll(parts.subList(from, rest));
    List<Syntax> clauses = parts.subList(rest, parts.size());
    result.addAll(single ? columns(clauses, alias) : clauses);
    return result;
  }

  private static List<Syntax> columns(List<Syntax> parts, Syntax alias) {
    if (QueryParts.selected(parts).findAny().isPresent()) {
      return parts;
    }
    List<Syntax> result = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      Syntax part = parts.get(at);
      boolean bare =
          part instanceof Syntax.Quoted
              && (at == 0 || !(parts.get(at - 1).is("as") || parts.get(at - 1).is(".")))
              && (at + 1 == parts.size() || !parts.get(at + 1).is("."));
      if (bare) {
        result.addAll(List.of(alias, DOT));
      }
      result.add(
          part instanceof Syntax.Group group
              ? new Syntax.Group(columns(group.parts(), alias))
              : part);
    }
    return result;
  }
}
