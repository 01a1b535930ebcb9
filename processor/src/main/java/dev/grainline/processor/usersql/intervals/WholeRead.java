package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.model.TimeStep;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An operation over rows of all intervals. If those are of the model's own time, then rows that
 * come later change its result, which has been stored by then.
 *
 * @param timeless the times by which it keeps to one interval, or looks only back
 * @param keys what the rows that it takes together have in common
 * @param winsBy if it only numbers the rows of each partition, the columns of that
 */
public record WholeRead(
    String what,
    Origin origin,
    Set<String> tables,
    List<Datum> timeless,
    Set<Integer> keys,
    Set<String> winsBy) {
  /**
   * Empty if later rows leave the result alone.
   *
   * @param grain the columns that the model's grain is computed from
   */
  public Optional<Finding> hazard(Datum time, Set<String> grain, TimeStep interval) {
    // A key whose winner moves on is stored twice, which the grain audit finds.
    boolean dedupes = !winsBy.isEmpty() && winsBy.equals(grain);
    if (dedupes || timeless.stream().anyMatch(other -> keepsTo(other, time, interval))) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.of(
            Problem.ACROSS_INTERVALS,
            origin,
            "This "
                + what
                + " takes in rows of later intervals, and what is stored will not follow them. Move"
                + " it to a model without @IncrementalByTime."));
  }

  private static boolean keepsTo(Datum other, Datum time, TimeStep interval) {
    return !other.lineage().isEmpty()
        && time.lineage().containsAll(other.lineage())
        && (other.span().equals(time.span()) || other.span().overhang(interval) <= 0);
  }
}
