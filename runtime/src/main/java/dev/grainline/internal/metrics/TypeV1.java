package dev.grainline.internal.metrics;

import dev.grainline.internal.types.ColumnType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The type of a dimension or a metric in version 1 of the resource.
 *
 * @param name as Java writes it; of an enum, the qualified name
 * @param constants of an enum, the stored text of each
 */
record TypeV1(
    String name, @Nullable List<Integer> digits, @Nullable Map<String, String> constants) {
  static TypeV1 of(ColumnType type) {
    if (type instanceof ColumnType.Enumerated choice) {
      Map<String, String> constants = new LinkedHashMap<>();
      choice.constants().forEach(constant -> constants.put(constant.name(), constant.stored()));
      return new TypeV1(choice.javaName(), null, constants);
    }
    return new TypeV1(
        type.javaClass().getSimpleName(),
        type instanceof ColumnType.Decimal decimal
            ? List.of(decimal.precision(), decimal.scale())
            : null,
        null);
  }

  ColumnType read() {
    if (constants != null) {
      return new ColumnType.Enumerated(
          name,
          constants.entrySet().stream()
              .map(
                  constant ->
                      new ColumnType.Constant(constant.getKey(), constant.getValue(), List.of()))
              .toList());
    }
    return digits != null
        ? new ColumnType.Decimal(digits.get(0), digits.get(1))
        : Stream.of(ColumnType.Scalar.values())
            .filter(scalar -> scalar.javaClass().getSimpleName().equals(name))
            .findFirst()
            .orElseThrow();
  }
}
