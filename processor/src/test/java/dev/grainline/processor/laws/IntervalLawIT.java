package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The law of {@link IntervalLawTest} on real SQLMesh, which also shows that the replay is true to
 * it.
 */
class IntervalLawIT {
  private static final long SEED = Long.getLong("grainline.laws.seed", 1);
  private static final int CHAINS = Integer.getInteger("grainline.laws.chains", 8);

  @Test
  void sqlmeshLoadsWhatTheReplayDoes() throws IOException, SQLException {
    Random random = IntervalProject.random(-SEED);
    IntervalProject drawn =
        IntervalProject.compile(
            IntStream.range(0, CHAINS)
                .mapToObj(number -> IntervalChain.draw(random, number))
                .toList());
    // The audits of a model that is warned of may stop the run.
    IntervalProject quiet =
        IntervalProject.compile(drawn.chains().stream().map(drawn::quiet).toList());
    List<IntervalChain.Stage> stages =
        quiet.chains().stream()
            .flatMap(chain -> chain.stages().stream())
            .filter(stage -> stage.storage() == IntervalChain.Storage.BY_TIME)
            .toList();
    assertThat(stages.size()).isAtLeast(CHAINS / 2);
    List<LocalDateTime> runs = new ArrayList<>(IntervalProject.runs(random, 8));
    runs.add(IntervalChain.END);

    try (LiveProject project = new LiveProject(Engine.DUCKDB);
        IntervalReplay replay = new IntervalReplay(quiet.chains(), quiet.output())) {
      project.install(quiet.output().files());
      IntervalChain.sources(quiet.chains()).forEach(project::query);
      for (LocalDateTime time : runs) {
        project.query(IntervalChain.clock(time));
        String text = IntervalChain.sql(time);
        (time.equals(runs.get(0)) ? project.plan(text) : project.run(text)).succeeded();
        replay.run(time);
        for (IntervalChain.Stage stage : stages) {
          String all = "SELECT * FROM " + stage.name();
          assertWithMessage("at %s: %s", time, stage.record())
              .that(rows(project, all))
              .isEqualTo(replay.rows(all));
        }
      }
      for (IntervalChain.Stage stage : stages) {
        assertWithMessage("%s", stage.record())
            .that(rows(project, "SELECT * FROM " + stage.name()))
            .isEqualTo(rows(project, stage.twin()));
      }
    }
    System.out.printf("%d incremental models over %d runs%n", stages.size(), runs.size());
  }

  private static String rows(LiveProject project, String query) {
    return project.query(IntervalReplay.digest(query)).get(0).get(0);
  }
}
