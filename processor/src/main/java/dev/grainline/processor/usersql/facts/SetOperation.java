package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Stacking;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** UNION, INTERSECT and EXCEPT. */
record SetOperation(Analysis analysis, Queries queries, Scope scope) {
  /** The result of one side, and the conditions that chose its rows. */
  private record FilteredSide(Result result, Set<String> filters) {}

  static Result ofRounds(Analysis analysis, Result anchor, Result step) {
    Result stacked = stack(analysis, List.of(anchor, step), false, false, false);
    return stacked.with(
        stacked.columns().stream()
            .map(
                column ->
                    new Result.ResultValue(column.name(), column.family(), column.trace())
                        .livingAt(column.outside()))
            .toList());
  }

  Result analyze(Node operation, boolean merged) {
    Result result = combine(operation, merged);
    for (Node modifier : operation.list("modifiers")) {
      if (SelectClause.isLimit(modifier)) {
        Expressions expressions = over(result);
        expressions.useSkippedSubqueries(modifier);
        SelectClause.noteLimit(operation, modifier, expressions);
      }
    }
    return result;
  }

  private Expressions over(Result result) {
    NamedRows table = result.open(analysis, "");
    List<Scope.NamedDatum> columns =
        table.columns().values().stream().map(datum -> new Scope.NamedDatum("", datum)).toList();
    Scope.Source source = new Scope.Source(List.of(), "", columns, result.open());
    return new Expressions(analysis, scope.inner(Scope.Input.of(table.rows(), source)), List.of());
  }

  private Result combine(Node operation, boolean merged) {
    boolean distinct = !operation.flag("setop_all");
    boolean byName = operation.is("setop_type", "UNION_BY_NAME");
    boolean union = operation.text("setop_type").startsWith("UNION");
    List<FilteredSide> branches = new ArrayList<>();
    for (Node side : sides(operation)) {
      int before = analysis.filters.size();
      Result result = queries.analyze(side, scope, distinct || (merged && union));
      if (!byName && !branches.isEmpty()) {
        checkOrder(branches.get(0).result(), result, side);
      }
      branches.add(
          new FilteredSide(
              result, Set.copyOf(analysis.filters.subList(before, analysis.filters.size()))));
    }
    List<Result> results = branches.stream().map(FilteredSide::result).toList();
    if (union) {
      return stack(analysis, results, byName, distinct, holdTheSame(branches));
    }
    return stack(
        analysis, List.of(narrowed(results.get(0), results.get(1))), false, distinct, false);
  }

  /** A chain of one kind of union is one union. */
  private static List<Node> sides(Node operation) {
    Deque<Node> sides = new ArrayDeque<>(List.of(operation.get("right")));
    Node left = operation.get("left");
    while (left.is("setop_type", "UNION")
        && operation.is("setop_type", "UNION")
        && left.flag("setop_all") == operation.flag("setop_all")
        && left.list("modifiers").isEmpty()
        && left.child("cte_map").map(ctes -> ctes.list("map")).orElse(List.of()).isEmpty()) {
      sides.push(left.get("right"));
      left = left.get("left");
    }
    sides.push(left);
    return List.copyOf(sides);
  }

  /** Some of the left rows, in the types that both sides fit. */
  private Result narrowed(Result left, Result right) {
    NamedRows ours = left.open(analysis, "");
    NamedRows theirs = right.open(analysis, "");
    List<Scope.NamedDatum> outputs = new ArrayList<>();
    for (Datum other : theirs.columns().values()) {
      analysis.used.addAll(other.trace().notes());
    }
    for (Result.ResultValue column : left.columns()) {
      String position = Integer.toString(outputs.size());
      Datum own = ours.get(position);
      List<Datum> both = List.of(own, theirs.columns().getOrDefault(position, own));
      analysis.timeline.same(own.id(), both.get(1).id());
      Family family = Functions.common(both);
      Datum kept = family == own.family() ? own : ours.rows().convert(family, own);
      outputs.add(new Scope.NamedDatum(column.name(), kept.with(Trace.of("", both))));
    }
    return Result.of(ours.rows(), outputs, left.open(), ours.rows());
  }

  /** Whether two branches total the same thing, and one takes all the rows that the other does. */
  private boolean holdTheSame(List<FilteredSide> branches) {
    for (int i = 0; i < branches.size(); i++) {
      for (FilteredSide other : branches.subList(0, i)) {
        FilteredSide one = branches.get(i);
        if ((one.filters().containsAll(other.filters())
                || other.filters().containsAll(one.filters()))
            && totalTheSame(one.result(), other.result())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean totalTheSame(Result one, Result other) {
    return IntStream.range(0, Math.min(one.columns().size(), other.columns().size()))
        .filter(column -> isTotal(one, column) || isTotal(other, column))
        .anyMatch(
            column ->
                one.columns()
                    .get(column)
                    .trace()
                    .formula()
                    .equals(other.columns().get(column).trace().formula()));
  }

  private static boolean isTotal(Result result, int column) {
    return result
            .facts()
            .measures()
            .getOrDefault(Integer.toString(column), RowFacts.Measure.PLAIN)
            .additivity()
        == Additivity.TOTAL;
  }

  private void checkOrder(Result left, Result right, Node at) {
    List<String> first = left.names();
    List<String> second = right.names();
    // Swapping the columns of one table on purpose is how a relation is made symmetric.
    if (!first.contains("")
        && !first.equals(second)
        && first.size() == second.size()
        && Set.copyOf(first).equals(Set.copyOf(second))
        && !sources(left).equals(sources(right))) {
      analysis.error(
          Problem.SWAPPED_COLUMNS,
          at.list("select_list").stream().findFirst().orElse(at),
          String.join(", ", first),
          String.join(", ", second));
    }
  }

  private static Set<Set<String>> sources(Result result) {
    return result.columns().stream().map(column -> column.trace().lineage()).collect(toSet());
  }

  private static Result stack(
      Analysis analysis,
      List<Result> branches,
      boolean byName,
      boolean distinct,
      boolean asLevels) {
    List<NamedRows> tables =
        branches.stream().map(branch -> branch.open(analysis, "a branch of the union")).toList();
    Map<String, String> names = new LinkedHashMap<>();
    for (Result branch : branches) {
      IntStream.range(0, branch.columns().size())
          .forEach(
              i ->
                  names.putIfAbsent(
                      byName ? branch.names().get(i) : Integer.toString(i),
                      branch.columns().get(i).name()));
    }
    Rows rows = new Rows(analysis.ids);
    Stacking stacking = new Stacking(rows, tables.stream().map(NamedRows::rows).toList());
    List<Scope.NamedDatum> outputs = new ArrayList<>();
    List<List<Home>> outside = new ArrayList<>();
    names.forEach(
        (key, name) -> {
          List<Datum> values = new ArrayList<>();
          List<Home> homes = new ArrayList<>();
          for (int i = 0; i < branches.size(); i++) {
            Result branch = branches.get(i);
            int position = byName ? branch.names().indexOf(key) : Integer.parseInt(key);
            boolean has = position >= 0 && position < branch.columns().size();
            values.add(
                has
                    ? tables.get(i).get(Integer.toString(position))
                    : missing(tables.get(i).rows(), branch.open()));
            homes.addAll(has ? branch.columns().get(position).outside() : List.of());
          }
          Datum column = stacking.add(Functions.common(values), values);
          values.forEach(value -> analysis.timeline.same(column.id(), value.id()));
          Amount amount = column.amount();
          // The branches may have had the copies that DISTINCT takes away.
          outputs.add(
              new Scope.NamedDatum(
                  name,
                  distinct
                      ? column.with(
                          amount.withHomes(
                              amount.homes().stream()
                                  .map(
                                      home ->
                                          home.ids().contains(rows.row())
                                                  || home.how() != Repetition.COPY
                                              ? home
                                              : home.doubted())
                                  .toList()))
                      : column));
          outside.add(homes);
        });
    stacking.finish();
    if (asLevels) {
      stacking.asLevels();
    }
    boolean open = branches.stream().anyMatch(Result::open);
    if (distinct && !open) {
      rows.onePer(outputs.stream().map(Scope.NamedDatum::datum).toList());
    }
    Result result = Result.of(rows, outputs, branches.get(0).open() || (byName && open), rows);
    Set<Integer> fixes = new HashSet<>(branches.get(0).fixes());
    branches.forEach(branch -> fixes.retainAll(branch.fixes()));
    return new Result(
        IntStream.range(0, outside.size())
            .mapToObj(i -> result.columns().get(i).livingAt(outside.get(i)))
            .toList(),
        result.facts(),
        result.open(),
        fixes);
  }

  private static Datum missing(Rows rows, boolean unknown) {
    return unknown
        ? rows.own(Family.NULL, "row", Trace.NONE)
        : rows.derive(Family.NULL, List.of()).with(Outline.of(Marks.NULL));
  }
}
