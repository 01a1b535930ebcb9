package dev.grainline.processor.resolve.loading;

import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;
import dev.grainline.IncrementalByTime;
import dev.grainline.Query;
import dev.grainline.Scd2;
import dev.grainline.View;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Validity;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Role;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.usersql.SqlChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads how a model is stored. */
public final class Kinds {
  private final RecordScope scope;
  private final Shape shape;
  private final Findings findings;
  private final List<Column> columns;

  public Kinds(RecordScope scope, Shape shape) {
    this.scope = scope;
    this.shape = shape;
    this.findings = scope.findings();
    this.columns = Slot.columns(shape.slots());
  }

  public Kind resolve() {
    RecordDeclaration record = scope.record();
    if (scope.role() != Role.ENTITY && scope.role() != Role.MART) {
      return scope.role() == Role.FILE ? new Kind.AsView() : new Kind.Full();
    }
    return record
        .find(Scd2.class)
        .map(this::history)
        .or(() -> record.find(IncrementalByTime.class).map(this::byTime))
        .orElseGet(
            () ->
                record.has(IncrementalByKey.class)
                    ? new Kind.ByKey()
                    : record.has(View.class) ? new Kind.AsView() : new Kind.Full());
  }

  private Kind history(Annotated scd2) {
    List<String> grain = Slot.grain(shape.slots());
    List<Written> untracked = scd2.list("untracked");
    Optional<Written> updatedAt = scd2.given("updatedAt");
    Optional<Written> observedAt = scd2.given("observedAt");
    if (updatedAt.isPresent()) {
      observedAt.ifPresent(
          path ->
              findings.add(
                  Problem.CONFLICTING_ANNOTATIONS, path.origin(), "updatedAt", "observedAt"));
      untracked.stream()
          .findFirst()
          .ifPresent(
              first ->
                  findings.add(
                      Problem.CONFLICTING_ANNOTATIONS, first.origin(), "updatedAt", "untracked"));
      // SQLMesh would turn a date into a timestamp on some engines and not on others.
      Optional<Column> time = timeColumn(updatedAt.get(), "updatedAt", false);
      time.filter(column -> grain.contains(column.name()) && observedAt.isEmpty())
          .ifPresent(
              column ->
                  findings.add(
                      Problem.BAD_GRAIN,
                      updatedAt.get().origin(),
                      "updatedAt",
                      "each update would be a new key, and no version would ever close"));
      return new Kind.History(
          time.map(Column::name).orElse(null), null, List.of(), scd2.flag("closeDeleted"));
    }
    List<String> tracked =
        new ArrayList<>(
            columns.stream().map(Column::name).filter(name -> !grain.contains(name)).toList());
    for (Written path : untracked) {
      // A flattened component is untracked as a whole, but for its key if that is in the grain.
      boolean group = shape.groups().containsKey(path.value());
      columns.stream()
          .filter(column -> group && column.path().startsWith(path.value() + "."))
          .forEach(column -> tracked.remove(column.name()));
      (group ? Optional.<Column>empty() : scope.column(columns, path))
          .ifPresent(
              column -> {
                tracked.remove(column.name());
                if (grain.contains(column.name())) {
                  findings.add(
                      Problem.BAD_UNTRACKED,
                      path.origin(),
                      "\""
                          + path.value()
                          + "\" is part of the grain, which never changes within a history. Remove"
                          + " it here.");
                }
              });
    }
    if (tracked.isEmpty() && !untracked.isEmpty() && !scope.failed()) {
      findings.add(
          Problem.BAD_UNTRACKED,
          scd2.origin().inAttribute("untracked"),
          "No column is left to track, so no version would ever open. Track one, or use"
              + " @IncrementalByKey.");
    } else if (tracked.isEmpty()
        && !scd2.flag("closeDeleted")
        && !scope.failed()
        && !columns.isEmpty()) {
      findings.add(
          Problem.BAD_UNTRACKED,
          scd2.origin(),
          "Every column is in the grain, so nothing can change. Add a component, set closeDeleted,"
              + " or use @IncrementalByKey.");
    }
    columns.stream()
        .filter(column -> tracked.contains(column.name()))
        .filter(column -> !scope.engineTypes().canCompare(column.type()) && !scope.failed())
        .forEach(
            column ->
                findings.add(
                    Problem.BAD_UNTRACKED,
                    scd2.origin(),
                    "The engine cannot tell whether \"%s\" has changed, since its type has no equality. List it in untracked, or use updatedAt."
                        .formatted(column.path())));
    // SQLMesh wants a column to compare even when only comings and goings are recorded.
    String snapshot = observedAt.flatMap(this::snapshotTime).orElse(null);
    return new Kind.History(
        null,
        snapshot,
        tracked.isEmpty()
            ? grain.stream().filter(name -> !name.equals(snapshot)).toList()
            : tracked,
        scd2.flag("closeDeleted"));
  }

  private Optional<String> snapshotTime(Written path) {
    Optional<String> time = timeColumn(path, "observedAt", true).map(Column::name);
    List<String> grain = Slot.grain(shape.slots());
    if (time.isPresent() && !grain.contains(time.get())) {
      findings.add(
          Problem.BAD_SETTING,
          path.origin(),
          "observedAt names a component of this record, not a part of one. Add a component for the"
              + " time.");
    } else if (time.isPresent()
        && grain.size() == 1
        && scope
            .record()
            .component(path.value())
            .filter(component -> component.has(Grain.class))
            .isPresent()) {
      findings.add(
          Problem.BAD_GRAIN,
          path.origin(),
          "observedAt alone",
          "it tells the snapshots apart. Mark the key of what they show with @Grain");
    }
    return time;
  }

  /** Of a record with {@code @Scd2}. */
  public Validity validity() {
    Annotated scd2 = scope.record().find(Scd2.class).orElseThrow();
    Written from = scd2.written("validFrom");
    Written to = scd2.written("validTo");
    Optional<Written> bad =
        Stream.of(from, to)
            .filter(name -> !name.value().matches("[a-z][a-z0-9_]{0,60}"))
            .findFirst();
    if (bad.isPresent()) {
      findings.add(
          Problem.BAD_NAME,
          bad.get().origin(),
          bad.get().value(),
          "a validity column",
          "use up to 61 small ASCII letters, digits and _, and start with a letter");
    } else if (from.value().equals(to.value())) {
      findings.add(
          Problem.NAME_COLLISION,
          to.origin(),
          "column name",
          to.value(),
          "validFrom",
          "Give the two different names.");
    } else {
      return new Validity(from.value(), to.value());
    }
    return Validity.USUAL;
  }

  private Kind byTime(Annotated byTime) {
    for (String attribute : List.of("lookback", "batchSize")) {
      if (byTime.number(attribute) < 0) {
        findings.add(
            Problem.BAD_SETTING,
            byTime.origin().inAttribute(attribute),
            attribute + " counts intervals, so it cannot be negative.");
      }
    }
    Optional<Column> time = timeColumn(byTime.value(), "the time column", true);
    time.ifPresent(this::checkFilter);
    return new Kind.ByTime(
        time.map(Column::name).orElse(""),
        byTime.number("lookback"),
        shape.goesStepByStep() ? 1 : byTime.number("batchSize"));
  }

  private void checkFilter(Column time) {
    Optional<Annotated> query = scope.record().find(Query.class).filter(use -> use.flag("checked"));
    if (query.isPresent() && !SqlChecker.usesInterval(query.get().value())) {
      findings.add(
          Problem.MISSING_TIME_FILTER,
          query.get().value().origin(),
          time.name(),
          time.type() == ColumnType.Scalar.DATE
              ? "@start_date AND @end_date"
              : "@start_dtntz AND @end_dtntz");
    }
  }

  private Optional<Column> timeColumn(Written path, String role, boolean takesDates) {
    return scope
        .column(columns, path)
        .filter(
            column -> {
              boolean fit =
                  (takesDates && column.type() == ColumnType.Scalar.DATE)
                      || column.type() == ColumnType.Scalar.INSTANT;
              if (!fit) {
                findings.add(
                    Problem.BAD_TIME_COLUMN,
                    path.origin(),
                    path.value(),
                    column.type().label(),
                    role,
                    takesDates ? "an Instant or a LocalDate" : "an Instant");
              }
              return fit;
            });
  }
}
