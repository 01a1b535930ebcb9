package dev.grainline.processor.resolve.metrics;

import dev.grainline.internal.metrics.Calculation;
import dev.grainline.internal.metrics.MetricUnit;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Clash;
import dev.grainline.processor.resolve.DeclaredMeasures;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.mappings.ReadAggregate;
import dev.grainline.processor.resolve.references.InputScope;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Works out the unit of a metric, and holds it against the one that is declared. */
record MetricUnits(RecordScope scope, Component component) {
  /** Whether the group fixes a varying unit is for each request to tell. */
  MetricUnit ofAggregate(ReadAggregate read, InputScope input, Reaches reaches) {
    Denomination found = read.datum().unit();
    boolean isDeferred = found.clash() != null && found.clash().meeting() == Clash.Meeting.GROUPED;
    Function<String, Datum> datum =
        path ->
            input.locate(new Written(path, component.origin()), Problem.UNKNOWN_COMPONENT).datum();
    Denomination unit =
        new DeclaredMeasures(scope)
            .unit(
                component,
                read.aggregation().type(),
                isDeferred ? found.with(null) : found,
                input.rows(),
                path -> Optional.of(input.locate(path, Problem.UNKNOWN_COMPONENT).datum()));
    if (!unit.varies() || input.rows().determines(Set.of(), Set.of(unit.holder()))) {
      return new MetricUnit(unit.varies() ? "" : unit.name(), false, List.of());
    }
    List<String> fixedBy =
        reaches.all().stream()
            .map(Reaches.ReachedValue::path)
            .filter(
                path ->
                    input.rows().determines(Set.of(datum.apply(path).id()), Set.of(unit.holder())))
            .sorted(Comparator.comparing(path -> datum.apply(path).id() != unit.holder()))
            .toList();
    return new MetricUnit(unit.name(), true, fixedBy);
  }

  MetricUnit ofFormula(Calculation tree) {
    Rows rows = new Rows(new Rows.Ids());
    Map<String, Datum> holders = new HashMap<>();
    Function<String, Datum> holder =
        name ->
            holders.computeIfAbsent(
                Identifiers.simpleName(name), unused -> rows.own(Family.TEXT, "", Trace.NONE));
    Denomination unit =
        new DeclaredMeasures(scope)
            .unit(
                component,
                ColumnType.Scalar.DOUBLE,
                unit(tree, rows, holder),
                rows,
                path -> Optional.of(holder.apply(path.value())));
    return new MetricUnit(unit.name(), unit.varies(), List.of());
  }

  private Denomination unit(Calculation tree, Rows rows, Function<String, Datum> holder) {
    if (tree instanceof Calculation.MetricName name) {
      MetricUnit unit = scope.relations().metrics().known().metric(name.name()).unit();
      return unit.varies()
          ? Denomination.heldBy(unit.name(), holder.apply(unit.name()).id())
          : Denomination.fixed(unit.name());
    }
    if (!(tree instanceof Calculation.Operation operation)) {
      return Denomination.NONE;
    }
    Denomination left = unit(operation.left(), rows, holder);
    Denomination right = unit(operation.right(), rows, holder);
    if (operation.operator() == '+' || operation.operator() == '-') {
      return Denomination.common(rows, List.of(left, right), Clash.Meeting.ADDED);
    }
    Calculation factor = left.isNone() ? operation.left() : operation.right();
    return left.times(
        right,
        operation.operator() == '/',
        factor instanceof Calculation.MetricName name
            && scope.relations().metrics().known().metric(name.name()).type().isInteger(),
        rows);
  }
}
