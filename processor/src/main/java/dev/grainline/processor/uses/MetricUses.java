package dev.grainline.processor.uses;

import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Attribute;
import dev.grainline.internal.planner.Condition;
import dev.grainline.internal.planner.Reachable;
import dev.grainline.processor.model.FactRows;
import dev.grainline.processor.model.TypedQuery;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import java.util.List;
import java.util.stream.Stream;

/** Enters what metrics, their dimensions and the queries for them use. */
record MetricUses(Warehouse warehouse, TableIndex tables) {
  void enter(Ledger ledger) {
    for (Metric metric : model().metrics().values()) {
      ledger.add(Spot.metric(metric), definition(metric));
    }
    for (Fact fact : model().facts().values()) {
      fact.dimensions()
          .forEach(
              (path, dimension) ->
                  ledger.add(
                      new Spot(Spot.Species.DIMENSION, fact.record(), path),
                      intakes(fact)
                          .dimension(dimension, Manner.COPY)
                          .filter(intake -> intake.manner() != Manner.READ)));
    }
    for (TypedQuery query : warehouse.queries()) {
      Ask ask = query.ask();
      ledger.add(
          new Spot(Spot.Species.QUERY, query.record(), ""),
          Stream.of(
                  ask.metrics().stream().map(name -> metric(name, Manner.VALUE)),
                  ask.dimensions().stream().flatMap(name -> dimension(ask, name, Manner.GROUP)),
                  filters(ask))
              .flatMap(intakes -> intakes));
    }
  }

  Intake metric(String name, Manner manner) {
    return Intake.of(Spot.metric(model().metric(name)), manner);
  }

  /** What a name means to each fact of the request. */
  Stream<Intake> dimension(Ask ask, String name, Manner manner) {
    List<Fact> facts = model().factsOf(ask.metrics());
    Attribute attribute = new Reachable(model(), facts, ask.routes()).get(name);
    Manner how = manner == Manner.COPY && attribute.grain() != null ? Manner.VALUE : manner;
    return facts.stream().flatMap(fact -> intakes(fact).dimension(attribute.of(fact), how));
  }

  /** What decides which groups the answer to a request has. */
  Stream<Intake> filters(Ask ask) {
    Stream<Intake> tested =
        ask.filters().stream()
            .flatMap(filter -> filter.condition().tests())
            .map(Condition.Test::name)
            .flatMap(
                name ->
                    ask.metrics().contains(name)
                        ? Stream.of(metric(name, Manner.FILTER))
                        : dimension(ask, name, Manner.FILTER));
    return Stream.concat(
        tested, model().factsOf(ask.metrics()).stream().flatMap(fact -> intakes(fact).rows()));
  }

  /** Whether the SQL for a request has all the joins of its metrics is for the planner to say. */
  Stream<Intake> listed(Ask ask) {
    Stream<Intake> taken =
        Stream.of(
                model().closure(ask.metrics()).stream().flatMap(this::definition),
                ask.dimensions().stream().flatMap(name -> dimension(ask, name, Manner.GROUP)),
                filters(ask))
            .flatMap(intakes -> intakes);
    Stream<UserSql> sql =
        model().factsOf(ask.metrics()).stream()
            .flatMap(fact -> Stream.ofNullable(warehouse.factRows().get(fact.record())))
            .flatMap(FactRows::userSql);
    return tables.listedFor(taken, sql).map(column -> Intake.possibly(column, Manner.LISTED));
  }

  private Stream<Intake> definition(Metric metric) {
    Definition definition = metric.definition();
    List<Fact> facts = model().factsOf(List.of(metric.name()));
    Stream<Intake> value =
        definition instanceof Definition.Measured measured
            ? intakes(facts.get(0)).measure(metric.name(), measured)
            : definition.operands().stream().map(operand -> metric(operand, Manner.VALUE));
    // Every metric of a fact uses its time already.
    Stream<Intake> totals =
        (definition instanceof Definition.Portion share ? share.within() : List.<String>of())
            .stream()
                .filter(name -> !name.equals(Axis.TIME))
                .flatMap(
                    name ->
                        facts.stream()
                            .flatMap(
                                fact ->
                                    intakes(fact)
                                        .dimension(
                                            new Reachable(model(), List.of(fact), List.of())
                                                .get(name)
                                                .of(fact),
                                            Manner.GROUP)));
    Stream<Intake> unit =
        facts.stream()
            .flatMap(
                fact ->
                    metric.unit().fixedBy().stream()
                        .limit(1)
                        .flatMap(path -> Stream.ofNullable(fact.dimensions().get(path)))
                        .flatMap(holder -> intakes(fact).dimension(holder, Manner.UNIT)));
    return Stream.of(value, totals, unit).flatMap(intakes -> intakes);
  }

  private FactIntakes intakes(Fact fact) {
    return new FactIntakes(tables, fact, warehouse.factRows().get(fact.record()));
  }

  private MetricModel model() {
    return warehouse.metrics();
  }
}
