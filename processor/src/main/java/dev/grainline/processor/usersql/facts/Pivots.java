package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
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

    Set<String> used = new HashSet<>();
    Stream.concat(pivot.list("pivot_expressions").stream(), aggregates.stream())
        .forEach(node -> noteColumns(node, used));
    List<Scope.NamedDatum> outputs =
        new ArrayList<>(
            table.texts("groups").isEmpty() ? others(used) : named(table.texts("groups")));
    List<Datum> keys = outputs.stream().map(Scope.NamedDatum::datum).toList();
    expressions.group = Sets.union(Datum.ids(keys), Datum.ids(by));
    expressions.of(aggregates);
    Rows read = source.rows().copy();
    source.rows().onePer(keys);
    for (Node entry : pivot.list("entries")) {
      String name = entry.text("alias").isEmpty() ? value(entry) : entry.text("alias");
      for (Node aggregate : aggregates) {
        Datum all = expressions.of(aggregate);
        Trace trace = Trace.of(name, Stream.concat(Stream.of(all), by.stream()).toList());
        // Each cell holds the rows of one entry.
        Amount amount =
            all.amount()
                .withHomes(
                    all.amount().homes().stream().map(home -> home.with(Datum.ids(by))).toList());
        outputs.add(
            new Scope.NamedDatum(
                aggregate.text("alias").isEmpty() ? name : name + "_" + aggregate.text("alias"),
                source.rows().own(all.family(), "row", trace).with(amount)));
      }
    }
    // DuckDB makes up names for the others.
    boolean allNamed =
        aggregates.size() == 1
            || (!aggregates.isEmpty()
                && aggregates.stream().noneMatch(aggregate -> aggregate.text("alias").isEmpty()));
    return allNamed && analysis.unknown.size() == unknownBefore
        ? Result.of(source.rows(), outputs, false, read)
        : Result.UNKNOWN;
  }

  private Result unpivot(Node pivot) {
    List<String> names = pivot.list("entries").stream().map(Pivots::value).toList();
    List<Datum> stacked = named(names).stream().map(Scope.NamedDatum::datum).toList();
    Rows rows = source.rows();

    List<Scope.NamedDatum> outputs =
        new ArrayList<>(
            others(names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(toSet())));
    int position = analysis.ids.fresh();
    rows.multiply(position);
    Datum name = rows.own(Family.TEXT, "row", Trace.NONE);
    rows.determine(Set.of(name.id()), position, false);
    Datum value = rows.own(Functions.common(stacked), "row", Trace.of("", stacked));
    Amount all = Amount.sum(Datum.amounts(stacked));
    Amount each =
        all.withHomes(all.homes().stream().map(home -> home.with(Set.of(position))).toList());
    outputs.add(new Scope.NamedDatum(pivot.texts("unpivot_names").get(0), name));
    outputs.add(
        new Scope.NamedDatum(
            table.texts("unpivot_names").get(0), value.with(each.alsoAt(value.amount().homes()))));
    return Result.of(rows, outputs, stacked.size() < names.size(), rows);
  }

  private List<Scope.NamedDatum> others(Set<String> used) {
    return source.star().stream()
        .filter(column -> !used.contains(column.name().toLowerCase(Locale.ROOT)))
        .toList();
  }

  private List<Scope.NamedDatum> named(List<String> names) {
    List<Scope.NamedDatum> columns = new ArrayList<>();
    for (String name : names) {
      Scope.find(source.star(), name)
          .ifPresentOrElse(
              datum -> columns.add(new Scope.NamedDatum(name, datum)),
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
