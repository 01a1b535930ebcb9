package dev.grainline.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.TargetTool;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import dev.grainline.processor.run.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** If it compiles, it plans, and its rows are right. See docs/testing.md. */
class RandomProjectsIT {
  private static final long FIRST_SEED = Long.getLong("grainline.fuzz.seed", 1);
  private static final int LOADS = Integer.getInteger("grainline.fuzz.loads", 3);

  /** For each project, the share of its models that compiled. */
  private static final List<Double> DRAWN = new ArrayList<>();

  private static final List<Double> EDITED = new ArrayList<>();

  /** The generator does not try to foresee these, and each has tests of its own. */
  private static final String FAIR_REFUSAL =
      "(?s)\\[(grain-dropped|repeated-sum|non-additive|unsafe-history-column|history-without-time"
          + "|group-spans-intervals|unsupported-by-dialect)].*";

  static Stream<Arguments> projects() {
    return Engine.selected().stream()
        .flatMap(
            engine ->
                LongStream.range(FIRST_SEED, FIRST_SEED + projectsOn(engine))
                    .mapToObj(seed -> Arguments.of(engine, seed)));
  }

  /** For time's sake. To try another engine, list it first in {@code grainline.engines}. */
  static Stream<Arguments> projectsOfOneEngine() {
    return projects().limit(projectsOn(Engine.selected().get(0)));
  }

  private static int projectsOn(Engine engine) {
    return Integer.getInteger("grainline.fuzz.projects", engine.pick(3, 2, 1));
  }

  private static int models(Engine engine) {
    return Integer.getInteger("grainline.fuzz.models", engine.pick(10, 10, 5));
  }

  @ParameterizedTest(name = "{0}, seed {1}")
  @MethodSource("projects")
  void rowsAreThoseWorkedOutInJava(Engine engine, long seed) throws IOException, SQLException {
    compareWithJava(engine, seed, Records.TOOL);
  }

  /**
   * For time's sake, one project. With {@code grainline.under=dbt}, the test above runs them all.
   */
  @Test
  void soTheyAreUnderDbt() throws IOException, SQLException {
    compareWithJava(Engine.selected().get(0), FIRST_SEED, TargetTool.DBT);
  }

  private static void compareWithJava(Engine engine, long seed, TargetTool tool)
      throws IOException, SQLException {
    Accepted accepted =
        Accepted.of(
            RandomProject.draw(new Dice(seed), engine, models(engine), LOADS), engine, tool);
    DRAWN.add(share(accepted, engine));
    List<Table> tables = accepted.project().tables();
    List<String> faults = new ArrayList<>(accepted.refusals());
    faults.removeIf(refusal -> refusal.matches(FAIR_REFUSAL));
    try (LiveProject live = new LiveProject(engine, tool)) {
      Loader loader = install(accepted, live, engine, "drawn-" + seed);
      for (int load = 0; load < LOADS; load++) {
        for (Table table : tables) {
          loader.fill(table, table.loads().get(load));
        }
        String time = Table.timeOf(load).toLocalDate().toString();
        Outcome outcome = load == 0 ? live.plan(time) : live.run(time);
        if (load == 0 || load < LOADS - 1) {
          outcome.succeeded();
        }
        if (load == LOADS - 1) {
          tables.forEach(table -> faults.addAll(new Differences(live, outcome, table).all()));
          if (engine != Engine.TRINO && tool == TargetTool.SQLMESH) {
            faults.addAll(new Rehearsal(accepted, engine, LOADS).differences(live, outcome));
          }
        }
      }
    }
    assertWithMessage("%s", String.join("\n\n", faults)).that(faults.size()).isEqualTo(0);
    report(accepted, engine, "drawn-" + seed);
  }

  /** No result is defined for these, so they run on empty inputs, and their audits may fail. */
  @ParameterizedTest(name = "{0}, seed {1}")
  @MethodSource("projectsOfOneEngine")
  void blindEditsAreRefusedOrRun(Engine engine, long seed) throws IOException {
    Dice dice = new Dice(-seed);
    RandomProject drawn = RandomProject.draw(dice, engine, models(engine), 1);
    Accepted accepted = Accepted.of(new Mutations(dice).of(drawn), engine, Records.TOOL);
    EDITED.add(share(accepted, engine));
    try (LiveProject live = new LiveProject(engine)) {
      Loader loader = install(accepted, live, engine, "edited-" + seed);
      for (Table table : accepted.project().tables()) {
        loader.fill(table, List.of());
      }
      assertThat(live.plan("2024-01-02").errors()).isEmpty();
    }
    report(accepted, engine, "edited-" + seed);
  }

  /** A compiler that refused everything would pass the rest. */
  @AfterAll
  static void enoughModelsWereAccepted() {
    assertThat(DRAWN.stream().mapToDouble(share -> share).average().orElse(1)).isAtLeast(0.7);
    assertThat(EDITED.stream().mapToDouble(share -> share).average().orElse(1)).isAtLeast(0.25);
  }

  private static double share(Accepted accepted, Engine engine) {
    return (double) accepted.project().models().size() / models(engine);
  }

  /** Also leaves the records under target/fuzz, for whoever has to look into a failure. */
  private static Loader install(Accepted accepted, LiveProject live, Engine engine, String name)
      throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "fuzz", engine.name()));
    Files.writeString(folder.resolve(name + ".txt"), accepted.project().text());
    live.install(accepted.output());
    Loader loader = new Loader(live, engine);
    loader.create(accepted.project().tables());
    return loader;
  }

  private static void report(Accepted accepted, Engine engine, String name) {
    System.out.printf(
        "%s %s: %d models passed, as %d models of %s; %d compile errors%n",
        engine,
        name,
        accepted.project().models().size(),
        accepted.output().files().keySet().stream()
            .filter(path -> path.matches("models/.*\\.sql"))
            .count(),
        accepted.output().warehouse().settings().target(),
        accepted.refusals().size());
  }
}
