package dev.grainline.processor.declaration;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows names from one to the next. */
public final class Closure {
  private Closure() {}

  /** The names at the start, and all that can be reached from them. */
  public static Set<String> of(Collection<String> start, Function<String, Stream<String>> next) {
    Set<String> reached = new HashSet<>(start);
    Deque<String> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      next.apply(pending.remove()).filter(reached::add).forEach(pending::add);
    }
    return reached;
  }
}
