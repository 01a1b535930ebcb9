package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * With no diagnostic, an incremental model equals its twin that is built whole, after any series of
 * runs whose late rows lie within the declared lookback.
 */
class IntervalLawTest {
  private static final long SEED = Long.getLong("grainline.laws.seed", 1);
  private static final int MODELS = Integer.getInteger("grainline.laws.intervals", 120);
  private static final int CHAINS = 15;

  private final List<String> faults = new ArrayList<>();
  private int drawn;
  private int quiet;
  private int rightlyWarned;

  @Test
  void aQuietModelEqualsItsTwin() throws SQLException {
    for (int round = 0; drawn < MODELS; round++) {
      Random random = IntervalProject.random(SEED * 1_000_003 + round);
      List<IntervalChain> chains =
          IntStream.range(0, CHAINS)
              .mapToObj(number -> IntervalChain.draw(random, number))
              .toList();
      drawn +=
          (int)
              chains.stream()
                  .flatMap(chain -> chain.stages().stream())
                  .filter(IntervalLawTest::byTime)
                  .count();
      IntervalProject project = IntervalProject.compile(chains);
      chains.forEach(chain -> findFalseAlarm(project, chain));
      try (IntervalReplay replay = new IntervalReplay(project.chains(), project.output())) {
        for (LocalDateTime time : IntervalProject.runs(random, random.nextInt(4, 60))) {
          replay.run(time);
        }
        replay.run(IntervalChain.END);
        for (IntervalChain chain : project.chains()) {
          compare(project, chain, replay);
        }
      }
    }
    System.out.printf(
        "%d incremental models: %d quiet, %d warned of and shown wrong, %d faults%n",
        drawn, quiet, rightlyWarned, faults.size());

    assertWithMessage("%s", String.join("\n\n", faults)).that(faults.size()).isEqualTo(0);
    assertThat(quiet).isAtLeast(drawn / 2);
    // Otherwise the events and runs would be too tame to show a fault.
    assertThat(rightlyWarned).isAtLeast(drawn / 20);
  }

  private static boolean byTime(IntervalChain.Stage stage) {
    return stage.storage() == IntervalChain.Storage.BY_TIME;
  }

  private void findFalseAlarm(IntervalProject project, IntervalChain chain) {
    chain.stages().stream()
        .filter(IntervalChain.Stage::right)
        .forEach(
            stage -> {
              String said = project.diagnostics().getOrDefault(stage.record(), "");
              if (said.contains("interval")) {
                faults.add("Right, and told " + said + "\n" + text(chain, stage));
              }
            });
  }

  /** Stops at the first that differs, which explains those behind it. */
  private void compare(IntervalProject project, IntervalChain chain, IntervalReplay replay)
      throws SQLException {
    for (IntervalChain.Stage stage :
        chain.stages().stream().filter(IntervalLawTest::byTime).toList()) {
      boolean isQuiet = project.quiet(chain).stages().contains(stage);
      quiet += isQuiet ? 1 : 0;
      if (!replay.rows("SELECT * FROM " + stage.name()).equals(replay.rows(stage.twin()))) {
        if (isQuiet) {
          faults.add("Quiet, and wrong:\n" + text(chain, stage));
        } else {
          rightlyWarned++;
        }
        return;
      }
    }
  }

  private static String text(IntervalChain chain, IntervalChain.Stage last) {
    return String.join("\n", chain.before(chain.stages().indexOf(last) + 1).lines());
  }
}
