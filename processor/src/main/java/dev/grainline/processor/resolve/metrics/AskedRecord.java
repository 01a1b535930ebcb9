package dev.grainline.processor.resolve.metrics;

import static java.util.Objects.requireNonNull;

import dev.grainline.Entity;
import dev.grainline.Mart;
import dev.grainline.Metrics;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Attribute;
import dev.grainline.internal.planner.Planned;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A mart of metrics or a query, as the request that it makes.
 *
 * @param names for each component, its metric or dimension
 * @param types for each component, its own
 */
public record AskedRecord(
    Ask ask, Planned planned, Map<Component, String> names, Map<Component, ColumnType> types) {
  public static boolean readsMetrics(RecordDeclaration record, Declarations declarations) {
    return Stream.of(Mart.class, Entity.class)
        .flatMap(role -> record.find(role).stream())
        .flatMap(role -> role.list("from").stream())
        .anyMatch(
            input ->
                declarations
                    .find(input.value())
                    .filter(found -> found.has(Metrics.class))
                    .isPresent());
  }

  boolean isMetric(Component component) {
    return ask.metrics().contains(name(component));
  }

  String name(Component component) {
    return requireNonNull(names.get(component));
  }

  ColumnType type(Component component) {
    return requireNonNull(types.get(component));
  }

  Attribute attribute(Component dimension) {
    return planned.attributes().stream()
        .filter(attribute -> attribute.name().equals(name(dimension)))
        .findFirst()
        .orElseThrow();
  }

  /** Its place among the columns of the plan. */
  int position(Component component) {
    return planned.columns().stream().map(Planned.Yield::name).toList().indexOf(name(component));
  }
}
