package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.binding.Node;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A value that is computed from the start or the end of the range being loaded.
 *
 * @param minutes how far it lies after that moment, unless it is not known to be a plain shift
 * @param cut the step to which it is cut: a date is a whole day, whatever hour is being loaded
 */
record Bound(boolean isEnd, Optional<Long> minutes, TimeStep cut) {
  static Optional<Bound> ofMacro(String macro) {
    Matcher parts = Pattern.compile("@(start|end)_(\\w+)").matcher(macro);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String form = parts.group(2);
    return Optional.of(
        new Bound(
            parts.group(1).equals("end"),
            Optional.of(0L).filter(none -> !form.equals("hour")),
            form.matches("ds|date") ? TimeStep.DAY : TimeStep.INSTANT));
  }

  /** The result of an operation on this and on constants. */
  Bound through(Node node, Datum result) {
    if (node.is("class", "CAST")) {
      return result.family() == Family.DATE
          ? new Bound(isEnd, minutes, cut.orLonger(TimeStep.DAY))
          : this;
    }
    Optional<TimeStep> step = Spans.step(node);
    return step.isPresent()
        ? new Bound(isEnd, minutes, cut.orLonger(step.get()))
        : new Bound(
            isEnd, minutes.flatMap(known -> Spans.shift(node).map(more -> known + more)), cut);
  }

  /**
   * How many minutes beyond the range a comparison with this leaves; negative if it cuts into it.
   *
   * @param days whether what is compared is a whole day
   * @param interval the length of the range, where a start stands for an end or the other way round
   */
  long margin(boolean isUpper, boolean strict, boolean days, TimeStep interval) {
    long shift = minutes.orElse(0L);
    long day = TimeStep.DAY.longest();
    // The end is the last microsecond of the range; cut to a step, it is the start of the last one.
    long beforeEnd = cut.longest();
    if (!isUpper) {
      long first = isEnd ? shift + interval.longest() - beforeEnd : shift;
      return -first - (!strict ? 0 : days ? day : 1);
    }
    if (isEnd && beforeEnd == 0) {
      return strict && !days && shift == 0 ? -1 : shift;
    }
    return shift - (isEnd ? beforeEnd : interval.longest()) + (days && !strict ? day : 0);
  }
}
