package dev.grainline.processor.resolve.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Calculation;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.MetricUnit;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.internal.planner.Attribute;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.mappings.AggregateReader;
import dev.grainline.processor.resolve.references.InputScope;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What later models may assume of a mart of metrics: its keys, and which of its columns add up. */
final class MartFacts {
  private final RecordScope scope;
  private final AskedRecord asked;
  private final MetricModel model;
  private final List<Fact> facts;
  private final Rows rows = new Rows(new Rows.Ids());
  private final Map<Slot, Datum> dimensions = new LinkedHashMap<>();
  private final Map<String, Amount> amounts = new HashMap<>();

  MartFacts(RecordScope scope, AskedRecord asked, MetricModel model) {
    this.scope = scope;
    this.asked = asked;
    this.model = model;
    this.facts = model.factsOf(asked.ask().metrics());
  }

  NamedRows of(List<Slot> slots) {
    slots.stream()
        .filter(slot -> !asked.isMetric(slot.component()))
        .forEach(slot -> dimensions.put(slot, dimension(attribute(slot))));
    rows.onePer(dimensions.values());
    List<Slot> grain = dimensions.keySet().stream().filter(Slot::inGrain).toList();
    dimensions.forEach(
        (slot, datum) -> {
          if (!slot.inGrain()
              && !facts.stream().allMatch(fact -> determines(fact, grain, attribute(slot)))) {
            scope
                .findings()
                .add(
                    Problem.NOT_DETERMINED,
                    slot.component().origin(),
                    String.join(", ", Slot.grain(slots)));
          } else if (!slot.inGrain()) {
            // Two facts could still disagree, so the audit of the grain has the last word.
            rows.determine(
                Datum.ids(grain.stream().map(dimensions::get).toList()),
                datum.id(),
                facts.size() == 1);
          }
        });
    Map<String, Datum> columns = new LinkedHashMap<>();
    slots.forEach(
        slot ->
            columns.put(
                slot.name(),
                dimensions.containsKey(slot)
                    ? dimensions.get(slot)
                    : metric(model.metric(asked.name(slot.component())))));
    return new NamedRows(rows, columns);
  }

  private Attribute attribute(Slot slot) {
    return asked.attribute(slot.component());
  }

  private Datum dimension(Attribute attribute) {
    Set<String> lineage = facts.stream().map(fact -> attribute.of(fact).column()).collect(toSet());
    Datum datum =
        rows.own(
            Family.of(attribute.type()), "row", new Trace(lineage, Set.of(), attribute.name()));
    if (attribute.grain() != null) {
      boolean isUsual = facts.get(0).axis().equals(Axis.USUAL);
      return datum.with(
          isUsual ? Span.EXACT.truncatedTo(TimeStep.of(attribute.grain())) : Span.UNKNOWN);
    }
    return datum.with(
        new Amount(
            datum.amount().homes(),
            attribute.type().isNumber() ? Additivity.MERGED : Additivity.QUANTITY,
            !attribute.type().isNumber()));
  }

  private boolean determines(Fact fact, List<Slot> grain, Attribute other) {
    TimeGrain period = other.grain();
    if (period != null) {
      return grain.stream()
          .flatMap(key -> Stream.ofNullable(attribute(key).grain()))
          .anyMatch(finer -> Axis.nests(finer, period));
    }
    Origin origin = scope.record().origin();
    return scope
        .relations()
        .of(new Written(fact.tables().get(0).record(), origin))
        .map(
            table -> {
              InputScope input = AggregateReader.over(scope.unheard(), table, true).input();
              Function<Attribute, Datum> datum =
                  attribute ->
                      input
                          .locate(
                              new Written(attribute.of(fact).path(), origin),
                              Problem.UNKNOWN_COMPONENT)
                          .datum();
              List<Datum> known =
                  grain.stream()
                      .map(this::attribute)
                      .filter(
                          key ->
                              key.grain() == null
                                  || (key.grain() == TimeGrain.DAY
                                      && key.of(fact).type() == ColumnType.Scalar.DATE))
                      .map(datum)
                      .toList();
              return input.rows().determines(Datum.ids(known), Set.of(datum.apply(other).id()));
            })
        .orElse(true);
  }

  private Datum metric(Metric metric) {
    Set<String> lineage =
        model.closure(List.of(metric.name())).stream()
            .flatMap(
                part ->
                    part.definition() instanceof Definition.Measured measured
                        ? measured.lineage().stream()
                        : Stream.empty())
            .collect(toSet());
    Datum datum =
        rows.own(Family.of(metric.type()), "row", new Trace(lineage, Set.of(), metric.name()))
            .with(amount(metric));
    MetricUnit unit = metric.unit();
    if (!unit.varies()) {
      return datum.with(Denomination.fixed(unit.name()));
    }
    // The planner has made sure that a key or a filter fixes it.
    Set<String> fixedBy =
        model.closure(List.of(metric.name())).stream()
            .flatMap(part -> part.unit().fixedBy().stream())
            .collect(toSet());
    return dimensions.keySet().stream()
        .filter(
            slot ->
                facts.stream().anyMatch(fact -> fixedBy.contains(attribute(slot).of(fact).path())))
        .findFirst()
        .map(
            slot ->
                datum.with(
                    Denomination.heldBy(unit.name(), requireNonNull(dimensions.get(slot)).id())))
        .orElse(datum);
  }

  private Amount amount(Metric metric) {
    if (!amounts.containsKey(metric.name())) {
      amounts.put(metric.name(), amount(metric.definition()));
    }
    return amounts.get(metric.name());
  }

  private Amount amount(Definition definition) {
    Amount total = Amount.at(Set.of(rows.row()), "row", Additivity.TOTAL);
    if (definition instanceof Definition.Calculated formula) {
      return amount(formula.tree(), total);
    }
    if (!(definition instanceof Definition.Measured measured)) {
      return definition instanceof Definition.Accumulated
          ? total.as(Additivity.RUNNING_TOTAL)
          : definition instanceof Definition.Portion
              ? new Amount(total.homes(), Additivity.RATIO, false)
              : amount(model.metric(definition.operands().get(0)));
    }
    if (measured.balance() != null) {
      List<Datum> key =
          dimensions.keySet().stream()
              .filter(
                  slot ->
                      attribute(slot).grain() == null
                          && facts.stream()
                              .noneMatch(fact -> attribute(slot).of(fact).followsTime()))
              .map(dimensions::get)
              .toList();
      return total.alsoAt(List.of(new Home(Datum.ids(key), "key", Repetition.BALANCE)));
    }
    if (measured.nature() == Nature.DISTINCT_COUNT) {
      return total.alsoAt(
          List.of(new Home(Set.of(), "different value", Repetition.DISTINCT_COUNT)));
    }
    return measured.nature().addsUp()
        ? total
        : measured.nature() == Nature.OTHER
            ? new Amount(total.homes(), Additivity.STATISTIC, false)
            : total.as(Additivity.QUANTITY);
  }

  private Amount amount(Calculation tree, Amount total) {
    if (!(tree instanceof Calculation.Operation operation)) {
      return tree instanceof Calculation.MetricName name
          ? amount(model.metric(name.name()))
          : Amount.CONSTANT;
    }
    Amount left = amount(operation.left(), total);
    Amount right = amount(operation.right(), total);
    return switch (operation.operator()) {
      case '*' -> Amount.product(left, right);
      case '/' -> right.isConstant() ? left : total.as(Additivity.RATIO_OF_TOTALS);
      default -> Amount.sum(List.of(left, right));
    };
  }
}
