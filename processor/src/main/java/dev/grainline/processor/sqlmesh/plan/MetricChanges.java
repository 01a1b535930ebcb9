package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.MetricFiles;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.grain.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** Which metrics an edit gives other numbers, though it may rebuild no table. */
public final class MetricChanges {
  private static final String DESCRIPTION = "description";

  private MetricChanges() {}

  public static List<Explanation.MetricChange> of(Map<String, String> folder, Output output) {
    Map<String, Map<String, Object>> before = read(folder);
    Map<String, Map<String, Object>> after = read(output.files());
    SortedMap<String, Explanation.MetricChange> changes = new TreeMap<>();
    for (String name : Sets.union(before.keySet(), after.keySet())) {
      Map<String, Object> old = before.get(name);
      Map<String, Object> now = after.get(name);
      if (old == null || now == null) {
        changes.put(
            name,
            new Explanation.MetricChange(
                name,
                old == null ? Explanation.Status.ADDED : Explanation.Status.REMOVED,
                old == null ? Cost.NON_BREAKING : Cost.BREAKING,
                List.of(),
                List.of()));
      } else if (!old.equals(now)) {
        List<String> fields =
            Sets.union(old.keySet(), now.keySet()).stream()
                .filter(field -> !Objects.equals(old.get(field), now.get(field)))
                .sorted()
                .toList();
        changes.put(
            name,
            new Explanation.MetricChange(
                name,
                Explanation.Status.DIRECT,
                fields.equals(List.of(DESCRIPTION)) ? Cost.METADATA : Cost.BREAKING,
                List.of(),
                fields.stream()
                    .map(
                        field ->
                            field
                                + " from "
                                + old.getOrDefault(field, "none")
                                + " to "
                                + now.getOrDefault(field, "none"))
                    .toList()));
      }
    }
    MetricModel model = output.warehouse().metrics();
    for (Metric metric : model.closure(after.keySet())) {
      List<String> through =
          metric.definition().operands().stream()
              .filter(
                  operand ->
                      changes.containsKey(operand) && changes.get(operand).cost() == Cost.BREAKING)
              .toList();
      Explanation.MetricChange own = changes.get(metric.name());
      if (!through.isEmpty() && (own == null || own.cost() == Cost.METADATA)) {
        changes.put(
            metric.name(),
            new Explanation.MetricChange(
                metric.name(), Explanation.Status.INDIRECT, Cost.BREAKING, through, List.of()));
      }
    }
    return List.copyOf(changes.values());
  }

  private static Map<String, Map<String, Object>> read(Map<String, String> files) {
    Map<String, Map<String, Object>> metrics = new HashMap<>();
    files.forEach(
        (path, text) -> {
          if (path.startsWith(MetricFiles.FOLDER + "/") && Fingerprint.isStamped(text)) {
            YamlText.entries(YamlText.parse(text).orElse(null))
                .forEach((name, fields) -> metrics.put(name, YamlText.entries(fields)));
          }
        });
    return metrics;
  }
}
