package dev.grainline.processor.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import net.jqwik.api.Arbitrary;

/** The one source of chance, so that a seed gives the same project again. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    // Random's first values are nearly the same for neighbouring seeds.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  <T> T draw(Arbitrary<T> values) {
    return values.generator(100).next(random).value();
  }

  /** For the generators that other tests share. */
  Random random() {
    return random;
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** With nothing to pick from, the draft that asked is given up. */
  <T> T pick(List<T> options) {
    Unfit.unless(!options.isEmpty());
    return options.get(random.nextInt(options.size()));
  }

  <T> T pick(List<T> options, Predicate<T> fits) {
    return pick(options.stream().filter(fits).toList());
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** At least one of the items, if there are any. */
  <T> List<T> some(List<T> items, int most) {
    return shuffled(items).stream().limit(between(1, most)).toList();
  }
}
