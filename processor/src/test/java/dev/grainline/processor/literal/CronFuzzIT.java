package dev.grainline.processor.literal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import dev.grainline.processor.compile.Fuzz;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A schedule is refused, or SQLMesh can work out its intervals. */
class CronFuzzIT {
  private static final List<String> FIELDS =
      List.of(
          "0 0 0 5 30 59 05 0,30 */15 10/20 5-50/45 59/5 5-5/7 * 60 */0 -1",
          "* * 0 6 23 0-23 */6 22/4 23/2 1,13 9-17/2 6-6 24 5-1",
          "* * * * 1 15 29 30 31 l L 1,l 31/2 */10 1-31/30 30-31 l-2 0 ? 15w",
          "* * * * 1 2 12 feb FEB jan-mar 2,4 */3 12/2 2-2 dec/2 2/12 13",
          "* * * * 0 7 1-5 mon-fri fri-sun 5-0 sun-sun 7-7 0-7 7/2 */2 1#1 sat#5 7#2 1,2#3 1#1,5#2"
              + " 1-5#2 *#1 */2#1 8 l5");
  private static final String SQLMESH =
      """
      import json, sys
      from sqlmesh.core.node import IntervalUnit
      from sqlmesh.utils.cron import CroniterCache
      for cron in json.load(sys.stdin):
          try:
              CroniterCache(cron).get_prev()
              print(IntervalUnit.from_cron(cron).value)
          except Exception as error:
              print(ascii(cron), ascii(error))
      """;

  @Test
  void sqlmeshTakesWhatIsAccepted() throws Exception {
    Fuzz fuzz = new Fuzz();
    List<String> crons =
        new ArrayList<>(
            fuzz.many(
                3000,
                () ->
                    FIELDS.stream()
                        .map(fuzz::piece)
                        .collect(joining(fuzz.pick(List.of(" ", " ", " ", "\t", "  "))))));
    crons.addAll(
        fuzz.many(
            1000,
            () ->
                fuzz.mutated(
                    fuzz.pick(List.of("@daily", "@Weekly", "@annually", "0 6 * * mon")),
                    ", - / # * @ 7 l")));
    crons.add("0,".repeat(20_000) + "0 * * * *");
    List<String> accepted = new ArrayList<>();
    Fuzz.forAll(
        crons,
        cron -> {
          assertThat(Cron.intervalUnit(cron)).isNotEmpty();
          if (Cron.fault(cron).isEmpty()) {
            accepted.add(cron.strip());
          }
        });
    assertThat(accepted.size()).isAtLeast(300);

    Process python =
        new ProcessBuilder("../bin/python", "-X", "utf8", "-c", SQLMESH)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (Writer input = python.outputWriter(UTF_8)) {
      new Gson().toJson(accepted, input);
    }
    List<String> answers = python.inputReader(UTF_8).lines().toList();

    assertThat(answers).hasSize(accepted.size());
    List<String> units =
        List.of("five_minute", "quarter_hour", "half_hour", "hour", "day", "month", "year");
    assertThat(units).containsAtLeastElementsIn(Set.copyOf(answers));
    // SQLMesh goes by the next few runs, which may lie further apart than the closest two.
    for (int i = 0; i < answers.size(); i++) {
      String ours = Cron.intervalUnit(accepted.get(i)).replace("year", "month");
      assertWithMessage("%s is by %s, not by %s", accepted.get(i), answers.get(i), ours)
          .that(units.indexOf(answers.get(i)))
          .isAtLeast(units.indexOf(ours));
    }
  }
}
