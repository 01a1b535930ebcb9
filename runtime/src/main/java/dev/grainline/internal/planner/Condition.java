package dev.grainline.internal.planner;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A filter. Its values are whatever a caller gave, and literals once it is checked. */
public sealed interface Condition<V> {
  record Test<V>(String name, Comparing comparing, List<V> values) implements Condition<V> {}

  /** It holds if any of its parts does, or else if all do. */
  record Junction<V>(boolean any, List<Condition<V>> parts) implements Condition<V> {}

  default Stream<Test<V>> tests() {
    return this instanceof Junction<V> junction
        ? junction.parts().stream().flatMap(Condition::tests)
        : Stream.of((Test<V>) this);
  }

  /** The conditions that must all hold. */
  default Stream<Condition<V>> conjuncts() {
    return this instanceof Junction<V> junction && (!junction.any() || junction.parts().size() == 1)
        ? junction.parts().stream().flatMap(Condition::conjuncts)
        : Stream.of(this);
  }

  default <W> Condition<W> map(Function<Test<V>, Condition<W>> change) {
    return this instanceof Junction<V> junction
        ? new Junction<>(
            junction.any(), junction.parts().stream().map(part -> part.map(change)).toList())
        : change.apply((Test<V>) this);
  }
}
