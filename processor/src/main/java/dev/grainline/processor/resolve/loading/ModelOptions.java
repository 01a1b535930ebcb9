package dev.grainline.processor.resolve.loading;

import dev.grainline.After;
import dev.grainline.Before;
import dev.grainline.IncrementalByTime;
import dev.grainline.Index;
import dev.grainline.OwnedBy;
import dev.grainline.PartitionBy;
import dev.grainline.Property;
import dev.grainline.Tags;
import dev.grainline.TargetTool;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Schedule;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.resolve.RecordScope;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads what a model passes on to its target, from the record and the packages around it. */
public final class ModelOptions {
  private static final Set<String> MODELLED =
      Set.of(
          "name",
          "kind",
          "dialect",
          "grain",
          "grains",
          "columns",
          "description",
          "column_descriptions",
          "cron",
          "start",
          "end",
          "tags",
          "owner");

  private final RecordScope scope;
  private final Findings findings;
  private final Scheduling scheduling;

  public ModelOptions(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
    this.scheduling = new Scheduling(scope);
  }

  public Options resolve(List<Column> columns, Kind kind) {
    RecordDeclaration record = scope.record();
    Scheduling.Period period = scheduling.period(kind);
    List<String> tags =
        scope.declarations().outwardFrom(record).stream()
            .flatMap(around -> around.find(Tags.class).stream())
            .flatMap(use -> use.list("value").stream())
            .map(this::oneLine)
            .distinct()
            .sorted()
            .toList();
    Schedule schedule = scheduling.resolve(period);
    SortedMap<String, String> properties = properties(kind);
    properties.keySet().removeAll(Set.of("cron_tz", "interval_unit"));
    SortedMap<String, String> kindSettings = new TreeMap<>(properties);
    kindSettings.keySet().removeIf(key -> !KindSettings.includes(key));
    properties.keySet().removeAll(kindSettings.keySet());
    keepBatchesApart(columns, kind, kindSettings);
    if (record.find(IncrementalByTime.class).filter(use -> use.flag("forwardOnly")).isPresent()) {
      kindSettings.put("forward_only", "TRUE");
      scheduling
          .property("forward_only")
          .filter(given -> !Scheduling.bare(given).equalsIgnoreCase("true"))
          .ifPresent(
              given ->
                  findings.add(
                      Problem.CONFLICTING_ANNOTATIONS,
                      given.origin(),
                      "forwardOnly",
                      "this @Property"));
    }
    return new Options(
        scheduling.cron().isPresent() ? schedule.cron() : null,
        period.start(),
        period.end(),
        schedule,
        tags,
        scheduling.nearest(OwnedBy.class, "value").map(this::oneLine).orElse(null),
        statements(Before.class),
        statements(After.class),
        properties,
        kindSettings,
        record.all(Index.class).stream()
            .map(index -> keyColumns(index, columns))
            .distinct()
            .toList(),
        record
            .find(PartitionBy.class)
            .map(partitions -> keyColumns(partitions, columns))
            .orElse(List.of()));
  }

  /** Batches within one day each replace that whole day, and side by side they would double it. */
  private void keepBatchesApart(List<Column> columns, Kind kind, Map<String, String> settings) {
    if (kind instanceof Kind.ByTime byTime
        && scheduling.step().compareTo(TimeStep.DAY) < 0
        && columns.stream()
            .anyMatch(
                column ->
                    column.name().equals(byTime.column())
                        && column.type() == ColumnType.Scalar.DATE)) {
      settings.put("batch_concurrency", "1");
      scheduling
          .property("batch_concurrency")
          .filter(given -> !Scheduling.bare(given).equals("1"))
          .ifPresent(
              given ->
                  findings.add(
                      Problem.BAD_SETTING,
                      given.origin(),
                      "The time column is a date and the intervals are shorter, so batches that ran"
                          + " side by side would load one day twice. Remove batch_concurrency."));
    }
  }

  private String oneLine(Written text) {
    if (text.value().isBlank() || text.value().chars().anyMatch(Character::isISOControl)) {
      findings.add(Problem.BAD_SETTING, text.origin(), "A tag or an owner is one line of text.");
    }
    return text.value();
  }

  private List<String> keyColumns(Annotated use, List<Column> columns) {
    if (use.list("value").isEmpty()) {
      findings.add(
          Problem.BAD_SETTING, use.origin(), "@" + use.name() + " needs at least one component.");
    }
    for (Written path : use.list("value")) {
      ColumnType type =
          scope.column(columns, path).map(Column::type).orElse(ColumnType.Scalar.UNKNOWN);
      if (type.isJson() || type instanceof ColumnType.ListOf) {
        findings.add(
            Problem.WRONG_TYPE, path.origin(), "@" + use.name(), "single values", type.label());
      } else if (use.name().equals(Index.class.getSimpleName())) {
        scope.engineTypes().requireComparable(type, "@Index", path.origin());
      }
    }
    return scope.columnNames(columns, use.list("value"));
  }

  private List<UserSql> statements(Class<? extends Annotation> when) {
    return scheduling
        .forTarget(when)
        .flatMap(use -> use.list("value").stream())
        .map(statement -> scope.sql().statement(statement))
        .filter(statement -> !statement.written().isBlank())
        .toList();
  }

  private SortedMap<String, String> properties(Kind kind) {
    SortedMap<String, String> properties = new TreeMap<>();
    for (Annotated property : scheduling.forTarget(Property.class).toList()) {
      Written name = property.written("name");
      String key = name.value().toLowerCase(Locale.ROOT);
      Optional<String> misplaced = KindSettings.fault(key, kind);
      if (scope.settings().target() != TargetTool.SQLMESH && property.list("target").isEmpty()) {
        findings.add(
            Problem.UNSUPPORTED_BY_TARGET,
            name.origin(),
            "SQLMesh's property " + key,
            "Say @Property(target = TargetTool.SQLMESH) to leave it out there.");
      } else if (!key.matches("[a-z_]+")
          || MODELLED.contains(key)
          || property.value().value().isBlank()) {
        findings.add(
            Problem.BAD_SETTING,
            name.origin(),
            "@Property needs a value, and the name of a MODEL property other than those that"
                + " annotations set: "
                + String.join(", ", new TreeSet<>(MODELLED))
                + ".");
      } else if (misplaced.isPresent()) {
        findings.add(
            Problem.BAD_SETTING,
            name.origin(),
            key + " cannot be set here: " + misplaced.get() + ". Remove this @Property.");
      } else if (properties.put(key, property.value().value().replace("\r", "").strip()) != null) {
        findings.add(
            Problem.NAME_COLLISION,
            name.origin(),
            "property",
            key,
            "an earlier @Property",
            "Keep one.");
      }
    }
    return properties;
  }
}
