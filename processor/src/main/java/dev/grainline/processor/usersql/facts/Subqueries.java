package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The value of a subquery that stands in an expression. */
final class Subqueries {
  private Subqueries() {}

  /**
   * @param operands what an IN or ANY compares with its rows
   */
  static Datum value(Node node, List<Datum> operands, Analysis analysis, Scope scope) {
    int before = scope.reached.size();
    int lastOuter = analysis.ids.fresh();
    Result result = new Queries(analysis).analyze(node.get("subquery").get("node"), scope);
    Set<Integer> given =
        Sets.union(
            Datum.ids(scope.reached.subList(before, scope.reached.size())), Datum.ids(operands));
    List<Trace> traces = new ArrayList<>(operands.stream().map(Datum::trace).toList());
    result.columns().forEach(column -> traces.add(column.trace()));
    boolean scalar = node.is("subquery_type", "SCALAR") && result.columns().size() == 1;
    Rows rows = scope.input.rows();
    Datum value =
        rows.own(
            scalar ? result.columns().get(0).family() : Family.OTHER,
            "row",
            Trace.combining("subquery", traces));
    // One that is given nothing runs once. Any other may choose freely among ties in each run.
    rows.determine(given, value.id(), given.isEmpty());
    if (!scalar) {
      Datum test = value.with(value.amount().as(Additivity.FLAG));
      return operands.size() == 1
              && !operands.get(0).unit().isNone()
              && result.columns().size() == 1
          ? new Units(analysis, rows)
              .compared(
                  node,
                  test,
                  List.of(
                      operands.get(0).unit(),
                      outside(result.open(analysis, "").get("0").unit(), operands.get(0).unit())))
          : test;
    }
    Datum inner = result.open(analysis, "").get("0");
    analysis.timeline.same(value.id(), inner.id());
    List<Home> homes = result.columns().get(0).outside();
    // Which of its own rows it finds follows from what it is given.
    homes.stream()
        .flatMap(home -> home.ids().stream())
        .filter(id -> id > lastOuter)
        .forEach(id -> rows.determine(given, id, false));
    Amount amount = inner.amount().withHomes(homes).doubted();
    return value
        .with(homes.isEmpty() ? value.amount().as(Additivity.FLAG) : amount)
        .with(inner.span())
        .with(outside(inner.unit(), Denomination.NONE));
  }

  /** What holds a varying unit inside a subquery is nothing to the query around it. */
  private static Denomination outside(Denomination inner, Denomination otherwise) {
    return inner.varies() && inner.clash() == null ? otherwise : inner;
  }
}
