package dev.grainline.junit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.project.ResolvedProject;
import dev.grainline.processor.runner.RecordRows;
import dev.grainline.processor.runner.Sandbox;
import dev.grainline.processor.runner.Simulation;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An empty warehouse for one test. Give it rows, run it, and look at its tables. A table that was
 * given nothing is empty.
 */
public final class TestWarehouse {
  private final ResolvedProject project;
  private final Playback playback;
  private boolean narrowed;

  private interface Work<T> {
    T get() throws SQLException;
  }

  TestWarehouse(ResolvedProject project) {
    this.project = project;
    this.playback = new Playback(project);
  }

  /**
   * Runs on a database of the project's own dialect, in place of the embedded DuckDB. It must have
   * none of the tables; they are dropped after the test, so keep the connection open until then.
   */
  public TestWarehouse on(Connection connection) {
    playback.use(connection);
    return this;
  }

  /** Has each run build these models and what they need, and no others. */
  public TestWarehouse only(Class<?>... models) {
    narrowed = true;
    Stream.of(models).forEach(model -> playback.want(relation(model).name()));
    return this;
  }

  /**
   * Replaces the rows of these records' tables. They may be sources, files and seeds, and also
   * models, which are then neither built nor audited.
   */
  public TestWarehouse given(Record... rows) {
    if (rows.length == 0) {
      throw new IllegalArgumentException(
          "No row tells which table is meant. To empty one, use givenNone.");
    }
    Stream.of(rows)
        .collect(groupingBy(Record::getClass, LinkedHashMap::new, toList()))
        .forEach(this::replace);
    return this;
  }

  /** Empties the table of that record. */
  public TestWarehouse givenNone(Class<? extends Record> type) {
    replace(type, List.of());
    return this;
  }

  /**
   * Runs at the present time or, after an earlier run, as soon as every model is due again.
   *
   * @throws AuditFailure if a blocking rule is broken
   */
  public TestWarehouse run() {
    wantWhatRuns();
    Instant time =
        playback
            .lastRun()
            .map(
                last -> sql(playback::current).simulation().nextDue(last).toInstant(ZoneOffset.UTC))
            .orElseGet(Instant::now);
    return run(time);
  }

  /**
   * Builds the models whose rows come from what was given, as SQLMesh would at that time. So a
   * daily model loads once a day, and a time-incremental one only the intervals that have passed.
   *
   * @throws AuditFailure if a blocking rule is broken
   */
  public TestWarehouse run(Instant time) {
    LocalDateTime now =
        LocalDateTime.ofInstant(time.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
    playback
        .lastRun()
        .filter(now::isBefore)
        .ifPresent(
            last -> {
              throw new IllegalArgumentException(
                  "The last run was at "
                      + last.toInstant(ZoneOffset.UTC)
                      + ", after "
                      + time
                      + ". Give a later time.");
            });
    wantWhatRuns();
    playback.run(now);
    Simulation simulation = sql(playback::current).simulation();
    if (narrowed) {
      simulation.anyObstacle().ifPresent(TestWarehouse::refuse);
    }
    return this;
  }

  /**
   * The table's rows in the order of its grain; of a history, the current ones. A model that the
   * runs have left out is built now, through the same steps.
   */
  public <T extends Record> List<T> rows(Class<T> type) {
    return read(type).stream()
        .filter(row -> row.to() == null)
        .map(row -> type.cast(row.row()))
        .toList();
  }

  /** All versions of a history, in the order of its grain and then of time. */
  public <T extends Record> List<Version<T>> versions(Class<T> type) {
    if (!relation(type).history()) {
      throw new IllegalArgumentException(
          type.getSimpleName() + " has no @Scd2, and so no versions. Use rows.");
    }
    return read(type).stream()
        .map(row -> new Version<>(type.cast(row.row()), requireNonNull(row.from()), row.to()))
        .toList();
  }

  /** The rows that the model has in quarantine, in the order of their text. */
  public List<RejectedRow> rejected(Class<? extends Record> type) {
    Relation relation = relation(type);
    Relation rejected =
        Rejected.relation(
            playback
                .want(relation.name())
                .filter(Model::quarantines)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            type.getSimpleName()
                                + " quarantines nothing. Give one of its rules onFail = QUARANTINE,"
                                + " or expect an AuditFailure.")));
    Sandbox sandbox = sql(() -> built(relation));
    if (!sandbox.has(rejected.name())) {
      return List.of();
    }
    return sql(() -> RecordRows.texts(sandbox, rejected, rejected.columns())).stream()
        .map(
            row -> {
              Map<String, @Nullable String> values = new LinkedHashMap<>();
              relation
                  .columns()
                  .forEach(column -> values.put(column.name(), (String) row.get(column.name())));
              return new RejectedRow(
                  Collections.unmodifiableMap(values),
                  List.of(String.valueOf(row.get(Companion.FAILED_RULES)).split(",", -1)));
            })
        .toList();
  }

  /** What the rules that only warn have found, in all runs so far. */
  public List<BrokenRule> warnings() {
    sql(playback::current).simulation().anyObstacle().ifPresent(TestWarehouse::refuse);
    return playback.warnings().stream().map(BrokenRule::of).toList();
  }

  void close() throws SQLException {
    playback.close();
  }

  private void wantWhatRuns() {
    if (!narrowed) {
      playback.wantWhatIsFed();
    }
  }

  private void replace(Class<?> type, List<Record> rows) {
    Relation relation = relation(type);
    playback.give(relation.name(), mapping(relation).values(rows));
  }

  private List<RecordRows.Dated> read(Class<?> type) {
    Relation relation = relation(type);
    Sandbox sandbox = sql(() -> built(relation));
    // A view that no run has reached does not exist.
    return sandbox.has(relation.name())
        ? sql(() -> mapping(relation).read(sandbox, type))
        : List.of();
  }

  private Sandbox built(Relation relation) throws SQLException {
    if (playback.lastRun().isEmpty()) {
      throw new IllegalStateException("Nothing has been built yet. Call run() first.");
    }
    Optional<Model> model = playback.want(relation.name());
    Playback.Live live = playback.current();
    model.flatMap(live.simulation()::obstacle).ifPresent(TestWarehouse::refuse);
    return live.sandbox();
  }

  private RecordRows mapping(Relation relation) {
    return new RecordRows(playback.dialect(), relation, project.declarations());
  }

  private Relation relation(Class<?> type) {
    return Stream.concat(
            project.warehouse().models().stream().map(Model::relation),
            project.warehouse().upstream().stream())
        .filter(relation -> relation.record().equals(type.getCanonicalName()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    type.getName()
                        + " is no table of the project "
                        + project.warehouse().settings().name()
                        + ". Use a record with @Source, @FileSource, @Seed, @Entity or @Mart; if it"
                        + " has one, add its folder to @WarehouseTest(sources)."));
  }

  private static void refuse(String obstacle) {
    throw new IllegalStateException(obstacle);
  }

  private static <T> T sql(Work<T> work) {
    try {
      return work.get();
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}
