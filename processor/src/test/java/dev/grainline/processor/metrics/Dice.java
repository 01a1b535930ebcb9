package dev.grainline.processor.metrics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Seeded choices. */
record Dice(SplittableRandom random) {
  Dice(long seed) {
    this(new SplittableRandom(seed));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /** Both included. */
  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Different ones, in any order, and fewer if there are no more. */
  <T> List<T> some(List<T> choices, int least, int most) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, new Random(random.nextLong()));
    return List.copyOf(shuffled.subList(0, Math.min(shuffled.size(), between(least, most))));
  }

  <T> @Nullable T orNull(T value) {
    return chance(12) ? null : value;
  }
}
