package dev.grainline.processor.resolve.loading;

import dev.grainline.IncrementalByTime;
import dev.grainline.Property;
import dev.grainline.Scheduled;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Declaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.Cron;
import dev.grainline.processor.literal.Times;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Schedule;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.resolve.RecordScope;
import java.lang.annotation.Annotation;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads when a model runs and which time it covers, from the record and the packages around it. */
final class Scheduling {
  private static final List<String> UNITS =
      List.of("five_minute", "quarter_hour", "half_hour", "hour", "day", "month", "year");

  private final RecordScope scope;
  private final Findings findings;
  private final List<Declaration> outward;

  /** Each is a date or a timestamp with an offset. */
  record Period(@Nullable String start, @Nullable String end) {}

  Scheduling(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
    this.outward = scope.declarations().outwardFrom(scope.record());
  }

  /** The length of the intervals that SQLMesh loads, in its words. */
  private String intervalUnit() {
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

  Optional<Written> property(String key) {
    return forTarget(Property.class)
        .filter(property -> property.written("name").value().equalsIgnoreCase(key))
        .map(Annotated::value)
        .findFirst();
  }

  static String bare(Written value) {
    return value.value().replaceAll("['\"]", "").strip();
  }

  Period period(Kind kind) {
    String start =
        nearest(Scheduled.class, "start")
            .map(time -> Times.resolve(time, findings))
            .orElse(scope.settings().start());
    Optional<Written> writtenEnd = nearest(Scheduled.class, "end");
    String end = writtenEnd.map(time -> Times.resolve(time, findings)).orElse(null);
    if (start == null && kind instanceof Kind.ByTime) {
      findings.add(
          Problem.MISSING_START,
          scope.record().find(IncrementalByTime.class).orElseThrow().origin());
    } else if (end != null
        && !end.isEmpty()
        && (start == null || (start.compareTo(end) > 0 && !start.startsWith(end)))) {
      findings.add(
          Problem.BAD_TIME,
          writtenEnd.orElseThrow().origin(),
          writtenEnd.get().value(),
          start == null ? "is an end without a start. Add one" : "is before the start, " + start);
    }
    return new Period(start, end);
  }

  Schedule resolve(Period period) {
    check();
    String cron = soundCron();
    String unit = intervalUnit();
    return new Schedule(
        cron,
        zone(),
        unit,
        Times.pastStart(period.start(), period.end(), Cron.firings(cron, zone()), unit));
  }

  /** Refuses the values over which SQLMesh would not load the project. */
  private void check() {
    cron()
        .ifPresent(
            given ->
                Cron.fault(given.value())
                    .ifPresent(
                        cause ->
                            findings.add(Problem.BAD_CRON, given.origin(), given.value(), cause)));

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

  Optional<Written> cron() {
    return nearest(Scheduled.class, "cron");
  }

  Stream<Annotated> forTarget(Class<? extends Annotation> type) {
    return scope.record().all(type).stream()
        .filter(
            use ->
                use.list("target").isEmpty()
                    || use.list("target").stream()
                        .anyMatch(tool -> tool.value().equals(scope.settings().target().name())));
  }

  Optional<Written> nearest(Class<? extends Annotation> type, String attribute) {
    return outward.stream()
        .flatMap(around -> around.find(type).stream())
        .flatMap(use -> use.given(attribute).stream())
        .findFirst();
  }
}
