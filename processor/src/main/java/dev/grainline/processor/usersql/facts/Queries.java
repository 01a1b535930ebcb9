package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Follows a query through its CTEs and set operations. */
public final class Queries {
  private final Analysis analysis;

  public Queries(Analysis analysis) {
    this.analysis = analysis;
  }

  public Result analyze(Node query, Scope outer) {
    return analyze(query, outer, false);
  }

  /**
   * @param distinct whether a set operation around it merges its equal rows
   */
  Result analyze(Node query, Scope outer, boolean distinct) {
    return withCtesOf(query, outer, scope -> body(query, scope, distinct));
  }

  private Result body(Node query, Scope scope, boolean distinct) {
    analysis.timeline.enter();
    Result result =
        switch (query.text("type")) {
          case "SELECT_NODE" ->
              new SelectClause(
                      analysis,
                      query,
                      scope.inner(
                          new FromClause(analysis, this).read(query.get("from_table"), scope)))
                  .analyze(distinct);
          case "SET_OPERATION_NODE" ->
              new SetOperation(analysis, this, scope).analyze(query, distinct);
          default -> Result.UNKNOWN;
        };
    analysis.timeline.leave(result);
    return result;
  }

  private Result withCtesOf(Node query, Scope outer, Function<Scope, Result> body) {
    Map<String, Scope.VisibleCte> visible = new HashMap<>(outer.ctes);
    Map<Scope.VisibleCte, List<Analysis.Unknown>> unknownIn = new LinkedHashMap<>();
    for (Node entry : query.child("cte_map").map(ctes -> ctes.list("map")).orElse(List.of())) {
      String name = entry.text("key").toLowerCase(Locale.ROOT);
      Scope.VisibleCte cte = new Scope.VisibleCte();
      int before = analysis.unknown.size();
      int filters = analysis.filters.size();
      int cuts = analysis.timeline.cutCount();
      analysis.insideCtes.push(cte);
      define(name, cte, entry.get("value"), with(visible, outer));
      analysis.insideCtes.pop();
      cte.cuts = analysis.timeline.setAside(cuts);
      cte.filters = List.copyOf(analysis.filters.subList(filters, analysis.filters.size()));
      unknownIn.put(cte, List.copyOf(analysis.unknown.subList(before, analysis.unknown.size())));
      visible.put(name, cte);
    }
    Result result = body.apply(with(visible, outer));
    // DuckDB never binds a CTE that nothing reads.
    unknownIn.forEach(
        (cte, names) -> {
          if (!cte.used) {
            names.forEach(
                name ->
                    analysis.unknown.add(
                        new Analysis.Unknown(
                            name.problem(), name.name(), name.offset(), name.candidates(), true)));
          }
        });
    return result;
  }

  void noteUse(Scope.VisibleCte cte) {
    Scope.VisibleCte reader = analysis.insideCtes.peek();
    if (reader == null) {
      cte.use();
    } else {
      reader.reads.add(cte);
      // A CTE declared inside the reader is judged before the reader is.
      cte.used |= cte.depth > reader.depth;
    }
  }

  private void define(String name, Scope.VisibleCte cte, Node definition, Scope outer) {
    cte.depth = analysis.insideCtes.size();
    Node body = definition.get("query").get("node");
    List<String> aliases = definition.texts("aliases");
    cte.result =
        body.is("type", "RECURSIVE_CTE_NODE")
            ? withCtesOf(body, outer, scope -> recurse(name, cte, body, aliases, scope))
            : analyze(body, outer).renamed(aliases);
  }

  private Result recurse(
      String name, Scope.VisibleCte cte, Node body, List<String> aliases, Scope outer) {
    Result anchor = analyze(body.get("left"), outer).renamed(aliases);
    cte.result = earlierRounds(anchor);
    Map<String, Scope.VisibleCte> visible = new HashMap<>(outer.ctes);
    visible.put(name, cte);
    Result step = analyze(body.get("right"), with(visible, outer));
    // A key of one round is none of all.
    Result all = SetOperation.ofRounds(analysis, anchor, step);
    return all.with(
        new RowFacts(
            List.of(), List.of(), all.facts().measures(), RowFacts.StrataFacts.NONE, true));
  }

  /** Each round can hand on the numbers of the one before. */
  private static Result earlierRounds(Result anchor) {
    Map<String, RowFacts.Measure> measures = new HashMap<>();
    List<Result.ResultValue> columns = new ArrayList<>();
    for (Result.ResultValue column : anchor.columns()) {
      if (column.family().isNumber() && !column.trace().lineage().isEmpty()) {
        RowFacts.Repeat repeat =
            new RowFacts.Repeat(
                List.of(), "row that the recursion starts from", Repetition.POSSIBLE_COPY);
        measures.put(
            Integer.toString(columns.size()),
            new RowFacts.Measure(
                List.of(repeat),
                Additivity.QUANTITY,
                true,
                Span.EXACT,
                Map.of(),
                anchor
                    .facts()
                    .measures()
                    .getOrDefault(Integer.toString(columns.size()), RowFacts.Measure.PLAIN)
                    .unit()));
      }
      columns.add(new Result.ResultValue(column.name(), column.family(), column.trace()));
    }
    return new Result(
        columns,
        new RowFacts(List.of(), List.of(), measures, RowFacts.StrataFacts.NONE, true),
        anchor.open());
  }

  private Scope with(Map<String, Scope.VisibleCte> ctes, Scope outer) {
    return new Scope(outer, null, Map.copyOf(ctes), Scope.Input.none(new Rows(analysis.ids)));
  }
}
