package dev.grainline.processor.resolve.loading;

import dev.grainline.After;
import dev.grainline.Before;
import dev.grainline.IncrementalByTime;
import dev.grainline.Index;
import dev.grainline.OwnedBy;
import dev.grainline.PartitionBy;
import dev.grainline.Property;
import dev.grainline.Scheduled;
import dev.grainline.Tags;
import dev.grainline.TargetTool;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Declaration;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.Cron;
import dev.grainline.processor.literal.Times;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Schedule;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.resolve.RecordScope;
import java.lang.annotation.Annotation;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads what a model passes on to SQLMesh, from the record and the packages around it. */
public final class Scheduling {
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
  private static final List<String> UNITS =
      List.of("five_minute", "quarter_hour", "half_hour", "hour", "day", "month", "year");

  private final RecordScope scope;
  private final Findings findings;
  private final List<Declaration> outward;

  public Scheduling(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
    this.outward = scope.declarations().outwardFrom(scope.record());
  }

  /** The length of the intervals that SQLMesh loads, in its words. */
  String intervalUnit() {
    return property("interval_unit")
        .map(given -> bare(given).toLowerCase(Locale.ROOT))
        .filter(UNITS::contains)
        .orElse(Cron.intervalUnit(soundCron()));
  }

  TimeStep step() {
    return TimeStep.named(intervalUnit()).orElseThrow();
  }

  /** The cron expression as it is emitted; the default stands in for one with a fault. */
  String soundCron() {
    return cron()
        .map(cron -> cron.value().strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " "))
        .filter(cron -> Cron.fault(cron).isEmpty())
        .orElse("@daily");
  }

  /** The zone in which the cron expression is read. */
  String zone() {
    return property("cron_tz").map(Scheduling::bare).filter(Scheduling::isZone).orElse("UTC");
  }

  private static boolean isZone(String name) {
    return ZoneId.getAvailableZoneIds().contains(name);
  }

  private Optional<Written> property(String key) {
    return forTarget(Property.class)
        .filter(property -> property.written("name").value().equalsIgnoreCase(key))
        .map(Annotated::value)
        .findFirst();
  }

  private static String bare(Written value) {
    return value.value().replaceAll("['\"]", "").strip();
  }

  /** Refuses the values over which SQLMesh would not load the project. */
  private void checkSchedule() {
    property("cron_tz")
        .filter(zone -> !isZone(bare(zone)))
        .ifPresent(
            zone ->
                findings.add(
                    Problem.BAD_SETTING,
                    zone.origin(),
                    "cron_tz is the name of a zone, such as 'Europe/Paris'."));
    boolean partials =
        property("allow_partials")
            .filter(given -> bare(given).equalsIgnoreCase("true"))
            .isPresent();
    List<String> units =
        partials ? UNITS : UNITS.subList(0, UNITS.indexOf(Cron.intervalUnit(soundCron())) + 1);
    property("interval_unit")
        .filter(unit -> !units.contains(bare(unit).toLowerCase(Locale.ROOT)))
        .ifPresent(
            unit ->
                findings.add(
                    Problem.BAD_SETTING,
                    unit.origin(),
                    "An interval is at most as long as the time between two runs. With the cron "
                        + soundCron()
                        + ", give one of: "
                        + String.join(", ", units)
                        + "."));
  }

  private Optional<Written> cron() {
    return nearest(Scheduled.class, "cron");
  }

  public Options resolve(List<Column> columns, Kind kind) {
    RecordDeclaration record = scope.record();
    cron()
        .ifPresent(
            given ->
                Cron.fault(given.value())
                    .ifPresent(
                        cause ->
                            findings.add(Problem.BAD_CRON, given.origin(), given.value(), cause)));
    String start =
        nearest(Scheduled.class, "start")
            .map(time -> Times.resolve(time, findings))
            .orElse(scope.settings().start());
    Optional<Written> writtenEnd = nearest(Scheduled.class, "end");
    String end = writtenEnd.map(time -> Times.resolve(time, findings)).orElse(null);
    if (start == null && kind instanceof Kind.ByTime) {
      findings.add(
          Problem.MISSING_START, record.find(IncrementalByTime.class).orElseThrow().origin());
    } else if (end != null
        && !end.isEmpty()
        && (start == null || (start.compareTo(end) > 0 && !start.startsWith(end)))) {
      findings.add(
          Problem.BAD_TIME,
          writtenEnd.orElseThrow().origin(),
          writtenEnd.get().value(),
          start == null ? "is an end without a start. Add one" : "is before the start, " + start);
    }
    List<String> tags =
        outward.stream()
            .flatMap(around -> around.find(Tags.class).stream())
            .flatMap(use -> use.list("value").stream())
            .map(this::oneLine)
            .distinct()
            .sorted()
            .toList();
    checkSchedule();
    SortedMap<String, String> properties = properties(kind);
    properties.keySet().removeAll(Set.of("cron_tz", "interval_unit"));
    SortedMap<String, String> kindSettings = new TreeMap<>(properties);
    kindSettings.keySet().removeIf(key -> !KindSettings.includes(key));
    properties.keySet().removeAll(kindSettings.keySet());
    keepBatchesApart(columns, kind, kindSettings);
    if (record.find(IncrementalByTime.class).filter(use -> use.flag("forwardOnly")).isPresent()) {
      kindSettings.put("forward_only", "TRUE");
      property("forward_only")
          .filter(given -> !bare(given).equalsIgnoreCase("true"))
          .ifPresent(
              given ->
                  findings.add(
                      Problem.CONFLICTING_ANNOTATIONS,
                      given.origin(),
                      "forwardOnly",
                      "this @Property"));
    }
    String cron = soundCron();
    String zone = zone();
    String unit = intervalUnit();
    return new Options(
        cron().isPresent() ? cron : null,
        start,
        end,
        new Schedule(cron, zone, unit, Times.pastStart(start, end, Cron.firings(cron, zone), unit)),
        tags,
        nearest(OwnedBy.class, "value").map(this::oneLine).orElse(null),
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
        && UNITS.indexOf(intervalUnit()) < UNITS.indexOf("day")
        && columns.stream()
            .anyMatch(
                column ->
                    column.name().equals(byTime.column())
                        && column.type() == ColumnType.Scalar.DATE)) {
      settings.put("batch_concurrency", "1");
      property("batch_concurrency")
          .filter(given -> !bare(given).equals("1"))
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

  private Stream<Annotated> forTarget(Class<? extends Annotation> type) {
    return scope.record().all(type).stream()
        .filter(
            use ->
                use.list("target").isEmpty()
                    || use.list("target").stream()
                        .anyMatch(tool -> tool.value().equals(scope.settings().target().name())));
  }

  private List<UserSql> statements(Class<? extends Annotation> when) {
    return forTarget(when)
        .flatMap(use -> use.list("value").stream())
        .map(statement -> scope.sql().statement(statement))
        .filter(statement -> !statement.written().isBlank())
        .toList();
  }

  private SortedMap<String, String> properties(Kind kind) {
    SortedMap<String, String> properties = new TreeMap<>();
    for (Annotated property : forTarget(Property.class).toList()) {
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

  private Optional<Written> nearest(Class<? extends Annotation> type, String attribute) {
    return outward.stream()
        .flatMap(around -> around.find(type).stream())
        .flatMap(use -> use.given(attribute).stream())
        .findFirst();
  }
}
