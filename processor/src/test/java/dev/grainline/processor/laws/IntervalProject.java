package dev.grainline.processor.laws;

import dev.grainline.Dialect;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.run.Records;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import javax.tools.Diagnostic;

/**
 * Random chains, compiled. A chain ends before a stage that has an error.
 *
 * @param diagnostics by the line of the record that they are about
 */
record IntervalProject(List<IntervalChain> chains, Output output, Map<String, String> diagnostics) {

  static Random random(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  static IntervalProject compile(List<IntervalChain> drawn) {
    Map<String, String> diagnostics = new HashMap<>();
    List<IntervalChain> chains = drawn;
    while (true) {
      List<String> lines = chains.stream().flatMap(chain -> chain.lines().stream()).toList();
      List<Output> outputs = new ArrayList<>();
      Set<String> refused = new HashSet<>();
      for (Diagnostic<?> found :
          Records.diagnostics(
              Dialect.DUCKDB,
              Records.sources(
                  "@Project(start = \"" + IntervalChain.START.toLocalDate() + "\")",
                  String.join("\n", lines)),
              outputs::add)) {
        String line = lines.get((int) found.getLineNumber() - 1);
        String headline = found.getMessage(Locale.ROOT).lines().findFirst().orElseThrow();
        diagnostics.merge(line, headline, (one, two) -> one.contains(two) ? one : one + " " + two);
        if (found.getKind() == Diagnostic.Kind.ERROR) {
          refused.add(line);
        }
      }
      if (refused.isEmpty()) {
        return new IntervalProject(chains, outputs.get(0), diagnostics);
      }
      chains = chains.stream().map(chain -> upTo(chain, refused)).toList();
    }
  }

  /** The stages that have no diagnostic, in themselves or before them. */
  IntervalChain quiet(IntervalChain chain) {
    return upTo(chain, diagnostics.keySet());
  }

  private static IntervalChain upTo(IntervalChain chain, Set<String> lines) {
    return chain.before(
        (int) chain.stages().stream().takeWhile(stage -> !lines.contains(stage.record())).count());
  }

  /** The times of some runs while the events arrive, in order. */
  static List<LocalDateTime> runs(Random random, int count) {
    return random
        .ints(count, 1, IntervalChain.HOURS + 3 * 24)
        .distinct()
        .sorted()
        .mapToObj(hour -> IntervalChain.START.plusHours(hour).plusMinutes(5L * random.nextInt(2)))
        .toList();
  }
}
