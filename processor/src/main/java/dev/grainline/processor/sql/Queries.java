package dev.grainline.processor.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Table;
import dev.grainline.processor.model.RowFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Follows a query through its CTEs and set operations. */
final class Queries {
  private final Analysis analysis;

  Queries(Analysis analysis) {
    this.analysis = analysis;
  }

  Result analyze(Node query, Scope outer) {
    Map<String, Scope.Cte> visible = new HashMap<>(outer.ctes);
    Map<Scope.Cte, List<Analysis.Unknown>> unknownIn = new LinkedHashMap<>();
    for (Node entry : query.child("cte_map").map(ctes -> ctes.list("map")).orElse(List.of())) {
      String name = entry.text("key").toLowerCase(Locale.ROOT);
      Scope.Cte cte = new Scope.Cte();
      int before = analysis.unknown.size();
      analysis.insideCtes.push(cte);
      define(name, cte, entry.get("value"), visible, outer);
      analysis.insideCtes.pop();
      unknownIn.put(cte, List.copyOf(analysis.unknown.subList(before, analysis.unknown.size())));
      visible.put(name, cte);
    }
    Scope scope = with(visible, outer);
    Result result =
        switch (query.text("type")) {
          case "SELECT_NODE" ->
              new SelectClause(
                      analysis,
                      query,
                      scope.inner(
                          new FromClause(analysis, this).read(query.get("from_table"), scope)))
                  .analyze();
          case "SET_OPERATION_NODE" -> combine(query, scope);
          default -> Result.UNKNOWN;
        };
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

  void noteUse(Scope.Cte cte) {
    Scope.Cte reader = analysis.insideCtes.peek();
    if (reader == null) {
      cte.use();
    } else {
      reader.reads.add(cte);
      // A CTE declared inside the reader is judged before the reader is.
      cte.used |= cte.depth > reader.depth;
    }
  }

  private void define(
      String name, Scope.Cte cte, Node definition, Map<String, Scope.Cte> visible, Scope outer) {
    cte.depth = analysis.insideCtes.size();
    Node body = definition.get("query").get("node");
    List<String> aliases = definition.texts("aliases");
    if (!body.is("type", "RECURSIVE_CTE_NODE")) {
      cte.result = analyze(body, with(visible, outer)).renamed(aliases);
      return;
    }
    Result anchor = analyze(body.get("left"), with(visible, outer)).renamed(aliases);
    cte.result = new Result(anchor.columns(), RowFacts.NONE, anchor.open());
    visible.put(name, cte);
    cte.result =
        stack(List.of(anchor, analyze(body.get("right"), with(visible, outer))), false, false);
  }

  private Scope with(Map<String, Scope.Cte> ctes, Scope outer) {
    return new Scope(outer, null, Map.copyOf(ctes), Scope.Input.none(new Rows(analysis.ids)));
  }

  private Result combine(Node operation, Scope scope) {
    List<Result> branches =
        List.of(analyze(operation.get("left"), scope), analyze(operation.get("right"), scope));
    boolean byName = operation.is("setop_type", "UNION_BY_NAME");
    List<String> first = branches.get(0).names();
    List<String> second = branches.get(1).names();
    if (!byName
        && !first.contains("")
        && !first.equals(second)
        && first.size() == second.size()
        && Set.copyOf(first).equals(Set.copyOf(second))
        && isSwap(branches)) {
      analysis.error(
          Problem.SWAPPED_COLUMNS,
          operation.get("right").list("select_list").stream().findFirst().orElse(operation),
          String.join(", ", first),
          String.join(", ", second));
    }
    return stack(branches, byName, !operation.flag("setop_all"));
  }

  /** Swapping the columns of one table on purpose is how a relation is made symmetric. */
  private static boolean isSwap(List<Result> branches) {
    List<Set<Set<String>>> sources =
        branches.stream()
            .map(branch -> branch.columns().stream().map(Result.Output::lineage).collect(toSet()))
            .toList();
    return !sources.get(0).equals(sources.get(1));
  }

  private Result stack(List<Result> branches, boolean byName, boolean distinct) {
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, List<Datum>> values = new HashMap<>();
    Map<String, Datum> repeated = new HashMap<>();
    for (Result branch : branches) {
      Table table = branch.open(analysis.ids, "");
      for (int i = 0; i < branch.columns().size(); i++) {
        String key = byName ? branch.names().get(i) : Integer.toString(i);
        Datum datum = table.get(Integer.toString(i));
        names.putIfAbsent(key, branch.columns().get(i).name());
        values.computeIfAbsent(key, unused -> new ArrayList<>()).add(datum);
        if (table.rows().repeats(datum)) {
          repeated.putIfAbsent(key, datum);
        }
      }
    }
    Rows rows = new Rows(analysis.ids);
    List<Scope.Named> outputs = new ArrayList<>();
    names.forEach(
        (key, name) ->
            outputs.add(
                new Scope.Named(
                    name,
                    rows.stacked(
                        requireNonNull(values.get(key)),
                        Functions.common(requireNonNull(values.get(key))),
                        distinct ? null : repeated.get(key)))));
    boolean open = branches.stream().anyMatch(Result::open);
    if (distinct && !open) {
      rows.onePer(outputs.stream().map(Scope.Named::datum).toList());
    }
    return Result.of(rows, outputs, branches.get(0).open() || (byName && open));
  }
}
