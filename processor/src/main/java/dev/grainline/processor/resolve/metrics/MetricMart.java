package dev.grainline.processor.resolve.metrics;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static java.util.Objects.requireNonNull;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.StoredMart;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Attribute;
import dev.grainline.internal.planner.Placeholder;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.sqltree.Standalone;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.resolve.Placement;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The columns of a mart of metrics. */
public record MetricMart(RecordScope scope) {
  public Shape resolve() {
    Annotated use = scope.roleAnnotation();
    Placement.checkConvertsNothing(use, "a @Metrics record in \"from\"", scope.findings());
    AskedRecord asked = new AskReader(scope, use).read(ask -> ask).orElse(null);
    List<Slot> slots =
        scope.record().components().stream()
            .map(
                component ->
                    scope.slot(
                        component,
                        scope.builtName(component),
                        asked == null ? ColumnType.Scalar.UNKNOWN : asked.type(component)))
            .toList();
    if (asked == null) {
      Shape unknown =
          Shape.opaque(
              slots,
              new Body.OfMetrics(
                  Select.of(List.of(), null), Ask.of(List.of()), Map.of(), Map.of(), null));
      return new Shape(slots, unknown.groups(), unknown.body(), unknown.table(), false, List.of());
    }
    if (asked.ask().filters().stream()
        .flatMap(filter -> filter.condition().tests())
        .flatMap(test -> test.values().stream())
        .anyMatch(Placeholder.class::isInstance)) {
      scope
          .findings()
          .add(
              Problem.BAD_METRIC,
              use.written("where").origin(),
              "A table has no parameters. Write the value, or make this a @MetricQuery.");
    }
    MetricModel model = scope.relations().metrics().known();
    model
        .closure(asked.ask().metrics())
        .forEach(metric -> scope.relations().reach(metric.record()));
    Select query = asked.planned().query();
    List<TableName> reads = reads(query, model.factsOf(asked.ask().metrics()), use.origin());
    Map<String, String> metrics = new LinkedHashMap<>();
    Map<String, String> dimensions = new LinkedHashMap<>();
    for (Slot slot : slots) {
      (asked.isMetric(slot.component()) ? metrics : dimensions)
          .put(slot.name(), asked.name(slot.component()));
    }
    List<Select.Item> items =
        slots.stream()
            .map(
                slot -> {
                  int position = asked.position(slot.component());
                  Expr value = query.items().get(position).value();
                  return new Select.Item(
                      asked.planned().columns().get(position).type().equals(slot.column().type())
                          ? value
                          : cast(value, slot.column().type()),
                      slot.name());
                })
            .toList();
    return new Shape(
        slots,
        new TreeMap<>(),
        new Body.OfMetrics(
            query.selecting(items),
            asked.ask(),
            metrics,
            dimensions,
            asked.ask().filters().isEmpty() ? stored(asked, slots, model) : null),
        new MartFacts(scope, asked, model).of(slots),
        true,
        reads);
  }

  /** Asks for each table that the query names, as a model must for those that it waits for. */
  private List<TableName> reads(Select query, List<Fact> facts, Origin origin) {
    Set<TableName> named = new LinkedHashSet<>();
    Standalone noting =
        name -> {
          named.add(name);
          return new Expr.Name(name.parts());
        };
    new SqlPrinter(ColumnType::label, hole -> hole.in(noting)).print(query);
    facts.stream()
        .flatMap(fact -> fact.tables().stream())
        .distinct()
        .forEach(table -> scope.relations().of(new Written(table.record(), origin)));
    return List.copyOf(named);
  }

  private StoredMart stored(AskedRecord asked, List<Slot> slots, MetricModel model) {
    List<Fact> facts = model.factsOf(asked.ask().metrics());
    Map<String, Map<String, String>> dimensions = new TreeMap<>();
    facts.forEach(fact -> dimensions.put(fact.record(), new TreeMap<>()));
    Map<TimeGrain, String> periods = new EnumMap<>(TimeGrain.class);
    Map<String, String> metrics = new TreeMap<>();
    for (Slot slot : slots) {
      String name = asked.name(slot.component());
      if (!asked.isMetric(slot.component())) {
        Attribute attribute = asked.attribute(slot.component());
        if (attribute.grain() != null) {
          periods.put(attribute.grain(), slot.name());
        } else {
          facts.forEach(
              fact ->
                  requireNonNull(dimensions.get(fact.record()))
                      .put(attribute.of(fact).path(), slot.name()));
        }
      } else if (model.metric(name).type().widest().equals(slot.column().type().widest())) {
        metrics.put(name, slot.name());
      }
    }
    return new StoredMart(
        scope.names().actual(),
        dimensions,
        periods,
        metrics,
        model.closure(asked.ask().metrics()).stream()
            .anyMatch(
                metric ->
                    metric.definition() instanceof Definition.Measured measured
                        && measured.balance() != null));
  }
}
