package dev.grainline.processor.model;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Comparing;
import dev.grainline.internal.planner.Condition;
import dev.grainline.internal.planner.Placeholder;
import dev.grainline.internal.types.ColumnType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A request for metrics that a record declares, and that an application runs.
 *
 * @param components for each of the record's, the name that it has in the request
 * @param types of all the names in the request
 */
public record TypedQuery(
    String record,
    Ask ask,
    List<String> components,
    List<ColumnType> componentTypes,
    Map<String, ColumnType> types) {
  /** The type of each parameter, in the order of first use. */
  public Map<Placeholder, ColumnType> parameters() {
    Map<Placeholder, ColumnType> parameters = new LinkedHashMap<>();
    ask.filters().stream()
        .flatMap(filter -> filter.condition().tests())
        .forEach(
            test ->
                test.values().stream()
                    .filter(Placeholder.class::isInstance)
                    .forEach(value -> parameters.putIfAbsent((Placeholder) value, typeOf(test))));
    return parameters;
  }

  public ColumnType typeOf(Condition.Test<Object> test) {
    return test.comparing() == Comparing.LIKE || test.comparing() == Comparing.LIKE_ANY_CASE
        ? ColumnType.Scalar.TEXT
        : requireNonNull(types.get(test.name()));
  }
}
