package dev.grainline.processor.resolve.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.TimeAxis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricUnit;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.resolve.RecordScope;
import java.util.List;
import java.util.stream.Stream;

/** The words of a metric, for the catalog and for those who review a change. */
final class MetricTexts {
  private static final List<String> ORDER =
      List.of(
          "value",
          "in",
          "within",
          "last",
          "by",
          "periods",
          "of",
          "time",
          "where",
          "zone",
          "firstDayOfWeek",
          "firstMonthOfYear");

  private MetricTexts() {}

  static Metric metric(
      RecordScope scope,
      Component component,
      ColumnType type,
      MetricUnit unit,
      Definition definition) {
    Stream<Annotated> ofFact =
        definition instanceof Definition.Measured
            ? scope.record().annotations().stream()
                .filter(use -> !use.name().equals(TimeAxis.class.getSimpleName()))
            : Stream.empty();
    Stream<String> own =
        component.annotations().stream()
            .filter(use -> !use.name().equals("Decimal"))
            .map(MetricTexts::written);
    return new Metric(
        component.name(),
        scope.record().name(),
        type,
        scope.record().javadoc().of(component.name()),
        Stream.concat(own, ofFact.map(MetricTexts::written)).collect(joining(" ")),
        unit,
        definition);
  }

  private static String written(Annotated use) {
    String values =
        ORDER.stream()
            .filter(use.stated()::contains)
            .map(
                attribute ->
                    (attribute.equals("value") ? "" : attribute + " = ")
                        + shown(attribute, requireNonNull(use.values().get(attribute))))
            .collect(joining(", "));
    return "@" + use.name() + (values.isEmpty() ? "" : "(" + values + ")");
  }

  private static String shown(String attribute, Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(String::valueOf).collect(joining(", "));
    }
    return attribute.equals("of")
        ? Identifiers.simpleName(value.toString())
        : value.toString().strip().replaceAll("\\s*\\n\\s*", " ");
  }
}
