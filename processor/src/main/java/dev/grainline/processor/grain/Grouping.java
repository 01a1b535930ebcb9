package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import java.util.List;
import java.util.Set;

/** Rows that are merged into one for each combination of some values. */
public final class Grouping {
  private Grouping() {}

  /**
   * Merges the rows, as GROUP BY and DISTINCT do.
   *
   * @param columns all the values that the rows had
   * @return the ids of the numbers among the keys of which different originals may have become one
   */
  public static Set<Integer> merge(Rows rows, List<Datum> keys, List<Datum> columns) {
    Set<Integer> group = Datum.ids(keys);
    Set<Integer> merged =
        keys.stream()
            .filter(key -> losesOriginals(rows, key, group, columns))
            .map(Datum::id)
            .collect(toSet());
    if (!rows.determines(group, Set.of(rows.row()))) {
      rows.strata().subtotals.removeAll(rows.mixedLevels(group));
      rows.strata()
          .counted
          .removeIf(
              home ->
                  rows.strata().histories.stream()
                      .noneMatch(history -> rows.determines(group, history.version())));
    }
    rows.onePer(keys);
    return merged;
  }

  /** The value after {@link #merge}. */
  public static Datum after(Datum datum, Set<Integer> merged) {
    return merged.contains(datum.id()) && datum.amount().additivity().addsUp()
        ? datum.with(new Amount(datum.amount().homes(), Additivity.MERGED, false))
        : datum;
  }

  private static boolean losesOriginals(
      Rows rows, Datum key, Set<Integer> group, List<Datum> columns) {
    Set<Integer> identity = key.amount().identity();
    if (!key.family().mayBeNumber() || rows.determines(group, identity)) {
      return false;
    }
    List<Home> copied =
        rows.repeated(key).stream()
            .filter(home -> home.how() == Repetition.COPY || home.how() == Repetition.POSSIBLE_COPY)
            .toList();
    if (!copied.isEmpty()) {
      return copied.stream().anyMatch(home -> !rows.determines(group, home.ids()));
    }
    // Without a key, or with a part of it kept, this is how a wide table is taken apart.
    Set<Integer> all = Datum.ids(columns);
    return rows.determines(all, identity)
        && group.stream()
            .allMatch(
                id ->
                    rows.determines(
                        all.stream().filter(other -> other != (int) id).collect(toSet()),
                        identity));
  }
}
