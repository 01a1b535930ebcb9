package dev.grainline.internal.planner;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Stride;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a value is taken over, as seen from a row of the result.
 *
 * @param stops how long before the row's period each step back has led
 * @param span if it covers more periods than one
 * @param whole if it is the total of a share
 */
record Frame(
    List<Stride> stops, Definition.@Nullable Accumulated span, @Nullable List<String> whole) {
  /** The row's own group. */
  static final Frame OWN = new Frame(List.of(), null, null);

  /** How long before the row's period it is. */
  Stride shift() {
    return stops.isEmpty() ? Stride.NONE : stops.get(stops.size() - 1);
  }

  Frame earlier(Stride step) {
    return new Frame(
        Stream.concat(stops.stream(), Stream.of(shift().plus(step))).toList(), span, whole);
  }

  boolean isShifted() {
    return !stops.isEmpty();
  }

  boolean leavesPeriod() {
    return isShifted() || span != null;
  }

  /** To end the name of a column with. */
  String suffix() {
    return (span == null ? "" : "_running")
        + (whole == null ? "" : "_total")
        + (isShifted() ? "_before" : "");
  }
}
