package dev.grainline.processor.format;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A file for each record of metrics, in the checked-in folder. No target reads them: they show a
 * change to those who review it, and to {@code explain}.
 */
public final class MetricFiles {
  public static final String FOLDER = "metrics";

  private MetricFiles() {}

  /** By path, and stamped. */
  public static Map<String, String> of(Warehouse warehouse) {
    Map<String, String> files = new HashMap<>();
    for (String record : warehouse.metricRecords()) {
      String path = FOLDER + "/" + FileNames.portable(Identifiers.ascii(record)) + ".yaml";
      files.put(
          path,
          Fingerprint.stamp(
              path,
              warehouse.metricsOf(record).stream()
                  .map(metric -> entry(metric, warehouse.metrics()))
                  .collect(joining())));
    }
    return files;
  }

  private static String entry(Metric metric, MetricModel model) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("definition", metric.written());
    fields.put("type", Tags.label(metric.type()));
    fields.put("unit", metric.unit().name());
    if (metric.definition() instanceof Definition.Measured measured) {
      Fact fact = model.fact(metric.record());
      fields.put("table", fact.table().toString());
      fields.put("balance", measured.balance() == null ? "" : measured.balance().words());
      fields.put("calendar", fact.time() == null ? "" : fact.axis().words());
    }
    fields.put("description", metric.description());
    return Yaml.quote(metric.name())
        + ":\n"
        + fields.entrySet().stream()
            .filter(field -> !field.getValue().isEmpty())
            .map(field -> "  " + field.getKey() + ": " + Yaml.quote(field.getValue()) + "\n")
            .collect(joining());
  }
}
