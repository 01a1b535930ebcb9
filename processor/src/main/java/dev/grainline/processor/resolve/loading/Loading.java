package dev.grainline.processor.resolve.loading;

import static java.util.stream.Collectors.toSet;

import dev.grainline.Dedupe;
import dev.grainline.IncrementalByKey;
import dev.grainline.IncrementalByTime;
import dev.grainline.Scd2;
import dev.grainline.Unnest;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.usersql.SqlContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks that loading a table bit by bit gives the rows that building it whole would. */
public record Loading(RecordScope scope, Shape shape) {
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("([0-9]{1,2})\\s+([0-9]{1,2})\\s+\\*\\s.*");

  /** Empty unless the record is loaded by one of these columns. */
  public static Optional<SqlContext.Intervals> intervals(RecordScope scope, List<Slot> slots) {
    return scope
        .record()
        .find(IncrementalByTime.class)
        .flatMap(
            byTime ->
                slots.stream()
                    .filter(slot -> slot.column().paths().contains(byTime.value().value()))
                    .findFirst())
        .map(
            time ->
                new SqlContext.Intervals(
                    time.name(),
                    time.column().type() == ColumnType.Scalar.DATE,
                    new Scheduling(scope).step(),
                    Slot.grain(slots)));
  }

  public void check(Kind kind) {
    if (kind instanceof Kind.ByTime byTime) {
      shape.slots().stream()
          .filter(slot -> slot.name().equals(byTime.column()))
          .findFirst()
          .ifPresent(time -> checkTime(time, byTime));
    } else if (kind instanceof Kind.ByKey) {
      checkKeys(
          scope.record().find(IncrementalByKey.class).orElseThrow(), "Drop @IncrementalByKey");
    } else if (kind instanceof Kind.History history && !history.closeDeleted()) {
      checkKeys(scope.record().find(Scd2.class).orElseThrow(), "Set closeDeleted");
    }
  }

  /** An interval is loaded when it has passed, so all its rows must be there by then. */
  private void checkTime(Slot time, Kind.ByTime kind) {
    Origin origin = scope.record().find(IncrementalByTime.class).orElseThrow().value().origin();
    String name = "\"" + time.column().path() + "\"";
    if (time.component().isAggregate()) {
      scope.findings().add(Problem.GROUP_SPANS_INTERVALS, origin, name + " is itself an aggregate");
      return;
    }
    if (shape.body() instanceof Body.Mapping mapping
        && mapping.branches().stream().anyMatch(branch -> !branch.rollUps().isEmpty())) {
      scope.warn(
          Problem.ACROSS_INTERVALS,
          origin,
          "The rows that refer to a row can come long after its interval has been loaded, and its"
              + " roll-up will not follow. Drop @IncrementalByTime.");
      return;
    }
    Optional<Relation> history = followedHistory();
    if (history.isPresent()) {
      scope.warn(
          Problem.ACROSS_INTERVALS,
          origin,
          "A version ends long after its interval has been loaded, and what is stored will not"
              + " follow. Leave out "
              + history.get().validTo().name()
              + " and @Current, or drop @IncrementalByTime.");
      return;
    }
    Span span = shape.table().get(time.name()).span();
    TimeStep step = new Scheduling(scope).step();
    TimeStep interval =
        time.column().type() == ColumnType.Scalar.DATE ? step.orLonger(TimeStep.DAY) : step;
    long overhang = span.overhang(interval) - delay(step);
    if (overhang <= Math.max(0, kind.lookback()) * step.shortest()) {
      return;
    }
    if (shape.body().aggregates()
        && span.step().compareTo(TimeStep.DAY) >= 0
        && !span.step().liesWithin(interval)) {
      String whole = name + " stands for a whole " + span.step().lowerName() + " but falls ";
      scope
          .findings()
          .add(
              Problem.GROUP_SPANS_INTERVALS,
              origin,
              whole
                  + (span.step() == TimeStep.DAY
                      ? "in its first hour; make it a LocalDate"
                      : "on its first day"));
    } else if (span.isKnown()) {
      long needed = (overhang + step.shortest() - 1) / step.shortest();
      scope.warn(
          Problem.ACROSS_INTERVALS,
          origin,
          "Rows of one "
              + name
              + " still arise after its interval, which is in UTC, has been loaded. Set lookback = "
              + needed
              + ".");
    } else {
      scope.warn(
          Problem.ACROSS_INTERVALS,
          origin,
          name
              + " is computed in a way that may put a row into an interval that has been loaded"
              + " already. Load by a time that is only cast or cut with date_trunc.");
    }
  }

  /** An input of which the model takes in when a version ends. */
  private Optional<Relation> followedHistory() {
    List<Branch> branches =
        shape.body() instanceof Body.Mapping mapping ? mapping.branches() : List.of();
    return branches.stream()
        .filter(branch -> branch.current() || takesEndsOfVersions(branch.input()))
        .map(Branch::input)
        .findFirst();
  }

  private boolean takesEndsOfVersions(Relation input) {
    return input.history()
        && Trace.of("", shape.table().columns().values())
            .lineage()
            .contains(input.name() + "." + input.validTo().name());
  }

  /** How many minutes after the end of a day its run starts. */
  private long delay(TimeStep step) {
    Matcher time = TIME_OF_DAY.matcher(new Scheduling(scope).soundCron());
    boolean inUtc = new Scheduling(scope).zone().equals("UTC");
    return step == TimeStep.DAY && inUtc && time.matches()
        ? Long.parseLong(time.group(1)) + 60 * Long.parseLong(time.group(2))
        : 0;
  }

  /** A merge never deletes, so a row that the model's own logic lets go would stay as it was. */
  private void checkKeys(Annotated kind, String wayOut) {
    if (scope.failed()) {
      return;
    }
    Optional<Written> filter =
        scope.record().find(Dedupe.class).flatMap(dedupe -> dedupe.given("where"));
    if (filter.isPresent()) {
      scope.warn(
          Problem.STALE_KEYS,
          filter.get().origin(),
          "A key whose latest row fails this condition is not loaded",
          wayOut + ", keep the row with a flag");
    } else if (kind.name().equals(IncrementalByKey.class.getSimpleName())
        && filtersByWhatCanChange()) {
      scope.warn(
          Problem.STALE_KEYS,
          scope.roleAnnotation().written("where").origin(),
          "A key whose row stops meeting this condition is not loaded",
          wayOut + ", keep the row with a flag");
    } else if (scope.record().has(Unnest.class)) {
      scope.warn(
          Problem.STALE_KEYS,
          kind.origin(),
          "An element that leaves its list is not loaded",
          wayOut);
    } else if (shape.body().aggregates()
        && shape.table().columns().values().stream()
            .anyMatch(
                datum ->
                    datum.amount().additivity() != Additivity.QUANTITY
                        && datum.amount().additivity() != Additivity.FLAG)) {
      scope.warn(
          Problem.STALE_KEYS,
          kind.origin(),
          "A group whose rows all go or move to another is not loaded",
          wayOut);
    }
  }

  /** A filter by the key or by a time is how such a model takes in only what is new. */
  private boolean filtersByWhatCanChange() {
    if (!(shape.body() instanceof Body.Mapping mapping)
        || mapping.dedupe() != null
        || mapping.aggregates()) {
      return false;
    }
    Set<Value> keys =
        Slot.grain(shape.slots()).stream()
            .map(mapping::field)
            .flatMap(
                field ->
                    field instanceof Field.Mapped mapped
                        ? mapped.derivations().stream()
                        : Stream.empty())
            .map(Derivation::value)
            .collect(toSet());
    return mapping.branches().stream()
        .flatMap(branch -> Stream.ofNullable(branch.where()))
        .flatMap(where -> where.uses().stream())
        .map(UserSql.Use::derivation)
        .anyMatch(read -> !read.to().isTemporal() && !keys.contains(read.value()));
  }
}
