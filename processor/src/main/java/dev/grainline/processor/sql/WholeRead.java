package dev.grainline.processor.sql;

import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.model.TimeStep;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * An operation over rows of all intervals. If those are of the model's own time, then rows that
 * come later change its result, which has been stored by then.
 *
 * @param timeless the times by which it keeps to one interval, or looks only back
 * @param winsBy if it only numbers the rows of each partition, the columns of that
 */
record WholeRead(
    String what, Origin origin, Set<String> tables, List<Datum> timeless, Set<String> winsBy) {
  /**
   * @param grain the columns that the model's grain is computed from
   */
  boolean seesLaterRows(Datum time, Set<String> grain, TimeStep interval) {
    // A key whose winner moves on is stored twice, which the grain audit finds.
    boolean dedupes = !winsBy.isEmpty() && winsBy.equals(grain);
    return !dedupes
        && !Collections.disjoint(tables, time.trace().tables())
        && timeless.stream()
            .noneMatch(
                other ->
                    !other.lineage().isEmpty()
                        && time.lineage().containsAll(other.lineage())
                        && (other.span().equals(time.span())
                            || other.span().overhang(interval) <= 0));
  }
}
