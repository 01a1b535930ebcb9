package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.processor.literal.Cron;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A model as SQLMesh loads it from the project's files.
 *
 * @param kindSettings what the kind's brackets hold
 * @param properties the rest of the MODEL block; an audit's call comes with the audit's text
 * @param columns SQL types by name, in order
 * @param statements those before and after the query
 * @param query empty for a seed or an external model
 * @param mentions every dotted name by which it may depend on another model
 * @param dependsOn the names in its {@code depends_on}
 * @param source its text, by which an edit that changes nothing else is noticed
 */
record LoadedModel(
    String name,
    String kind,
    Map<String, String> kindSettings,
    Map<String, String> properties,
    Map<String, String> columns,
    Map<String, String> columnDescriptions,
    List<String> statements,
    List<Syntax> query,
    Set<String> mentions,
    Set<String> dependsOn,
    String source) {
  static final String BY_TIME = "INCREMENTAL_BY_TIME_RANGE";
  static final String EXTERNAL = "EXTERNAL";
  static final String SEED = "SEED";
  static final String VIEW = "VIEW";

  private static final List<String> DATA_PROPERTIES =
      List.of(
          "clustered_by",
          "gateway",
          "interval_unit",
          "optimize_query",
          "partitioned_by",
          "physical_properties",
          "physical_schema_override",
          "physical_version",
          "stamp",
          "storage_format",
          "table_format");
  private static final List<String> METADATA_OF_KIND =
      List.of(
          "auto_restatement_cron",
          "auto_restatement_intervals",
          "batch_concurrency",
          "batch_size",
          "disable_restatement",
          "forward_only",
          "on_additive_change",
          "on_destructive_change",
          "partition_by_time_column");

  static boolean isStateful(String kind) {
    return kind.startsWith("SCD_TYPE_2") || kind.equals("INCREMENTAL_BY_UNIQUE_KEY");
  }

  /** Whether SQLMesh keeps the table through an edit. */
  boolean isForwardOnly() {
    return kindSettings
        .getOrDefault("forward_only", String.valueOf(kind.startsWith("SCD_TYPE_2")))
        .equals("true");
  }

  /** What, besides the query, makes SQLMesh build a new version. */
  NavigableMap<String, String> dataSettings() {
    NavigableMap<String, String> settings = new TreeMap<>(properties);
    settings.keySet().retainAll(DATA_PROPERTIES);
    settings.putAll(kindSettings);
    METADATA_OF_KIND.forEach(settings::remove);
    settings.put("kind", kind);
    String unit = plain("interval_unit");
    settings.put("interval_unit", unit.isEmpty() ? Cron.intervalUnit(plain("cron")) : unit);
    settings.put("statements", String.join(";", statements));
    return settings;
  }

  /** A property without quotes and in lower case; empty if it is not given. */
  String plain(String key) {
    return properties.getOrDefault(key, "").replaceAll("['\"]", "").toLowerCase(Locale.ROOT);
  }

  NavigableMap<String, String> metadata() {
    NavigableMap<String, String> settings = new TreeMap<>(properties);
    settings.putAll(kindSettings);
    settings.keySet().removeAll(dataSettings().keySet());
    return settings;
  }

  boolean hasDataOf(LoadedModel other) {
    return dataSettings().equals(other.dataSettings())
        && List.copyOf(columns.entrySet()).equals(List.copyOf(other.columns.entrySet()))
        && Syntax.text(query).equals(Syntax.text(other.query));
  }

  /** The names of the settings that differ. */
  static List<String> differing(Map<String, String> before, Map<String, String> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .filter(key -> !Objects.equals(before.get(key), after.get(key)))
        .sorted()
        .toList();
  }
}
