package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.binding.Node;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells the rows which cuts and parts of a time follow from which: a day has one month. */
public final class DateParts {
  private static final List<TimeStep> STEPS =
      List.of(
          TimeStep.HOUR,
          TimeStep.DAY,
          TimeStep.WEEK,
          TimeStep.MONTH,
          TimeStep.QUARTER,
          TimeStep.YEAR);

  private final Rows rows;
  private final Rows.Ids ids;
  private final Map<Integer, Map<TimeStep, Integer>> cuts = new HashMap<>();

  public DateParts(Rows rows, Rows.Ids ids) {
    this.rows = rows;
    this.ids = ids;
  }

  public void ofCall(Node call, List<Datum> arguments, Datum result) {
    if (arguments.isEmpty() || arguments.size() != call.list("children").size()) {
      return;
    }
    Datum last = arguments.get(arguments.size() - 1);
    String name = call.function();
    Optional<TimeStep> unit =
        TimeStep.named(
            name.matches("date_?(part|diff|trunc)")
                ? call.list("children").get(0).constant()
                : name);
    if (name.matches("date_?trunc")) {
      unit.ifPresent(step -> cut(last, step, result));
    } else if (name.matches("date_?diff") && arguments.size() == 3) {
      unit.ifPresent(
          step ->
              rows.determine(
                  Sets.union(Set.of(result.id()), Set.of(arguments.get(1).id())),
                  of(last, step),
                  false));
    } else if (unit.filter(step -> step.compareTo(TimeStep.MONTH) >= 0).isPresent()) {
      rows.determine(Set.of(of(last, unit.get())), result.id(), false);
      Set<Integer> year = unit.get() == TimeStep.YEAR ? Set.of() : Set.of(of(last, TimeStep.YEAR));
      rows.determine(Sets.union(year, Set.of(result.id())), of(last, unit.get()), false);
    } else if (Spans.shift(call)
        .filter(minutes -> isOneToOne(minutes, call, arguments.get(0)))
        .isPresent()) {
      rows.determine(Set.of(result.id()), arguments.get(0).id(), false);
    }
  }

  public void cut(Datum time, TimeStep step, Datum result) {
    rows.determine(Set.of(result.id()), of(time, step), false);
    rows.determine(Set.of(of(time, step)), result.id(), false);
  }

  /** A month later, the last days of January are all the same day. */
  private static boolean isOneToOne(long minutes, Node call, Datum moved) {
    return Math.abs(minutes) < TimeStep.MONTH.shortest()
        || call.list("children").get(1).constant().matches("[0-9]+")
        || moved.span().step().compareTo(TimeStep.MONTH) >= 0;
  }

  /** An id for the time cut to the step. */
  private int of(Datum time, TimeStep step) {
    return cuts.computeIfAbsent(time.id(), id -> allCuts(time)).getOrDefault(step, time.id());
  }

  private Map<TimeStep, Integer> allCuts(Datum time) {
    TimeStep own =
        time.family() == Family.DATE
            ? time.span().step().orLonger(TimeStep.DAY)
            : time.span().step();
    Map<TimeStep, Integer> all = new EnumMap<>(TimeStep.class);
    for (TimeStep step : STEPS) {
      int id = step.liesWithin(own) ? time.id() : ids.fresh();
      rows.determine(Set.of(time.id()), id, false);
      all.forEach(
          (finer, known) -> {
            if (finer.liesWithin(step)) {
              rows.determine(Set.of(known), id, false);
            }
          });
      all.put(step, id);
    }
    return all;
  }
}
