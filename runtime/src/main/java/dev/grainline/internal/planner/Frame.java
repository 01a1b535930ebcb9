package dev.grainline.internal.planner;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Stride;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a value is taken over, as seen from a row of the result.
 *
 * @param shift how long before the row's period
 * @param span if it covers more periods than one
 * @param whole if it is the total of a share
 */
record Frame(Stride shift, Definition.@Nullable Accumulated span, @Nullable List<String> whole) {
  /** The row's own group. */
  static final Frame OWN = new Frame(Stride.NONE, null, null);

  boolean isShifted() {
    return !shift.equals(Stride.NONE);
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
