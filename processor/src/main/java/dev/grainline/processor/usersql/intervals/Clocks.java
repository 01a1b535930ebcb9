package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Sorts times into classes, each of which falls into one interval in any one row. */
final class Clocks {
  private final TimeStep interval;
  private final Map<Integer, Integer> parents = new HashMap<>();
  private final Map<Integer, Moved> moved = new LinkedHashMap<>();

  /** A time that is cut to a longer step, or shifted. */
  private record Moved(int from, Span span) {}

  Clocks(TimeStep interval) {
    this.interval = interval;
  }

  int of(int id) {
    int root = id;
    for (Integer parent = parents.get(root); parent != null; parent = parents.get(root)) {
      root = parent;
    }
    return root;
  }

  void link(int one, int other) {
    if (of(one) != of(other)) {
      parents.put(of(one), of(other));
    }
  }

  /** Notes a value that is computed from one time. */
  void derive(Datum result, Datum time) {
    Span span = result.span();
    boolean within = span.step() == time.span().step() || span.step().liesWithin(interval);
    if (span.isKnown()
        && within
        && span.earliest() == time.span().earliest()
        && span.latest() == time.span().latest()) {
      link(result.id(), time.id());
    } else if (span.isKnown()
        && (time.span().equals(Span.EXACT) || origin(time.id()).isPresent())) {
      moved.put(result.id(), new Moved(origin(time.id()).map(Moved::from).orElse(time.id()), span));
    }
  }

  /** Whether the cut leaves all the rows of each value of the time that lies in the range. */
  boolean leavesWhole(Cut cut, int time) {
    return of(time) == of(cut.time())
        || origin(time)
            .filter(known -> of(known.from()) == of(cut.time()))
            .filter(
                known ->
                    cut.margin()
                        >= (cut.isUpper()
                            ? known.span().overhang(interval)
                            : -known.span().earliest()))
            .isPresent();
  }

  /** Whether the second time is the first, or is cut or shifted from it. */
  boolean feeds(int first, int second) {
    return of(first) == of(second)
        || origin(second).filter(known -> of(known.from()) == of(first)).isPresent();
  }

  private Optional<Moved> origin(int time) {
    return moved.entrySet().stream()
        .filter(entry -> of(entry.getKey()) == of(time))
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
