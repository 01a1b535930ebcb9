package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Rows that are merged into one for each combination of some values. */
public final class Grouping {
  private Grouping() {}

  /**
   * Merges the rows, as GROUP BY and DISTINCT do.
   *
   * @param keyedTables the tables whose rows are known to be different things
   * @return the ids of the numbers among the keys of which different originals may have become one
   */
  public static Set<Integer> merge(Rows rows, List<Datum> keys, Set<String> keyedTables) {
    Set<Integer> group = Datum.ids(keys);
    Set<Integer> merged =
        keys.stream()
            .filter(key -> losesOriginals(rows, key, group, keyedTables))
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

  /** The names of those tables that have a key, as {@link #merge} takes them. */
  public static Set<String> keyedTables(Stream<Relation> tables) {
    return tables
        .filter(table -> !table.facts().keys().isEmpty())
        .map(table -> table.name().toString())
        .collect(toSet());
  }

  /** The value after {@link #merge}. */
  public static Datum after(Datum datum, Set<Integer> merged) {
    return merged.contains(datum.id()) && datum.amount().additivity().addsUp()
        ? datum.with(new Amount(datum.amount().homes(), Additivity.MERGED, false))
        : datum;
  }

  private static boolean losesOriginals(
      Rows rows, Datum key, Set<Integer> group, Set<String> keyedTables) {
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
    // In a table without a key, equal rows are taken for the same thing, delivered twice.
    return key.amount().additivity() == Additivity.TOTAL
        || !Collections.disjoint(key.trace().tables(), keyedTables);
  }
}
