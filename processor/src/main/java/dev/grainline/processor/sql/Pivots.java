package dev.grainline.processor.sql;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The result of PIVOT and UNPIVOT. Forms over several columns at once are left to DuckDB. */
final class Pivots {
  private final Analysis analysis;
  private final Node table;
  private final Scope.Input source;
  private final Expressions expressions;

  Pivots(Analysis analysis, Node table, Scope scope) {
    this.analysis = analysis;
    this.table = table;
    this.source = scope.input;
    this.expressions = new Expressions(analysis, scope, List.of());
  }

  Result analyze() {
    List<Node> pivots = table.list("pivots");
    boolean plain =
        !source.open()
            && pivots.size() == 1
            && !pivots.get(0).list("entries").isEmpty()
            && pivots.get(0).list("entries").stream()
                .allMatch(entry -> entry.items("values").size() == 1);
    if (!plain) {
      return Result.UNKNOWN;
    }
    return table.items("unpivot_names").isEmpty() ? pivot(pivots.get(0)) : unpivot(pivots.get(0));
  }

  private Result pivot(Node pivot) {
    List<Node> aggregates = table.list("aggregates");
    int unknownBefore = analysis.unknown.size();
    List<Datum> by = expressions.of(pivot.list("pivot_expressions"));
    expressions.of(aggregates);
    expressions.checkSums("FUNCTION");
    Set<String> used = new HashSet<>();
    Stream.concat(pivot.list("pivot_expressions").stream(), aggregates.stream())
        .forEach(node -> noteColumns(node, used));
    List<Scope.Named> outputs =
        new ArrayList<>(
            table.texts("groups").isEmpty() ? others(used) : named(table.texts("groups")));
    source.rows().onePer(outputs.stream().map(Scope.Named::datum).toList());
    for (Node entry : pivot.list("entries")) {
      String name = entry.text("alias").isEmpty() ? value(entry) : entry.text("alias");
      for (Node aggregate : aggregates) {
        Datum all = expressions.of(aggregate);
        Set<String> lineage = new HashSet<>(all.lineage());
        lineage.addAll(Datum.lineageOf(by));
        outputs.add(
            new Scope.Named(
                aggregate.text("alias").isEmpty() ? name : name + "_" + aggregate.text("alias"),
                source.rows().own(all.family(), "row", lineage).asNotAdditive(all.notAdditive())));
      }
    }
    // DuckDB makes up names for the others.
    boolean allNamed =
        aggregates.size() == 1
            || (!aggregates.isEmpty()
                && aggregates.stream().noneMatch(aggregate -> aggregate.text("alias").isEmpty()));
    return allNamed && analysis.unknown.size() == unknownBefore
        ? Result.of(source.rows(), outputs, false)
        : Result.UNKNOWN;
  }

  private Result unpivot(Node pivot) {
    List<String> names = pivot.list("entries").stream().map(Pivots::value).toList();
    List<Datum> stacked = named(names).stream().map(Scope.Named::datum).toList();
    Rows rows = source.rows();
    Datum repeated = stacked.stream().filter(rows::repeats).findFirst().orElse(null);
    List<Scope.Named> outputs =
        new ArrayList<>(
            others(names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(toSet())));
    rows.multiply(analysis.ids.fresh());
    outputs.add(
        new Scope.Named(
            pivot.texts("unpivot_names").get(0), rows.own(Family.TEXT, "row", Set.of())));
    outputs.add(
        new Scope.Named(
            table.texts("unpivot_names").get(0),
            rows.stacked(stacked, Functions.common(stacked), repeated)));
    return Result.of(rows, outputs, stacked.size() < names.size());
  }

  private List<Scope.Named> others(Set<String> used) {
    return source.star().stream()
        .filter(column -> !used.contains(column.name().toLowerCase(Locale.ROOT)))
        .toList();
  }

  private List<Scope.Named> named(List<String> names) {
    List<Scope.Named> columns = new ArrayList<>();
    for (String name : names) {
      Scope.find(source.star(), name)
          .ifPresentOrElse(
              datum -> columns.add(new Scope.Named(name, datum)),
              () ->
                  analysis.unknown(
                      Problem.UNKNOWN_COLUMN,
                      name,
                      analysis.text.find(name, analysis.offset(table)),
                      Scope.names(source.star())));
    }
    return columns;
  }

  private static void noteColumns(Node node, Set<String> names) {
    node.texts("column_names").forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
    node.operands().forEach(operand -> noteColumns(operand, names));
  }

  private static String value(Node entry) {
    return entry.list("values").get(0).text("value");
  }
}
