package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rows of joins. */
public final class Joining {
  private Joining() {}

  /**
   * Left-joins at most one row of the target to each of the rows.
   *
   * @param by the values that pick the row: our key columns, and the time of an as-of join
   */
  public static void lookUp(
      Rows rows, Rows target, List<Datum> ours, List<Datum> theirs, Set<Integer> by) {
    target.facts().forEach(fact -> rows.determine(fact.from(), fact.to(), false));
    keepValues(rows, target);
    rows.determine(by, target.row());
    for (int i = 0; i < ours.size(); i++) {
      rows.determine(Set.of(theirs.get(i).id()), ours.get(i).id(), false);
    }
  }

  /** Every pair of rows. Conditions are added to the result as dependencies. */
  public static Rows product(Rows left, Rows right) {
    Rows both = new Rows(left.ids());
    both.identify(left.row(), right.row());
    left.facts().forEach(both::add);
    right.facts().forEach(both::add);
    both.include(left, Set.of(right.row()), false);
    both.include(right, Set.of(left.row()), false);
    return both;
  }

  /**
   * The rows of a lateral subquery over all its runs. What holds within one run holds for rows that
   * share the values that it was given.
   */
  public static Rows overAllRuns(Rows run, int leftRow, Set<Integer> given) {
    Rows all = Rows.like(run);
    all.strata().include(run.strata(), Set.of(), false);
    all.takeBack(given);
    all.blur();
    for (Rows.Implication fact : run.facts()) {
      all.determine(Sets.union(fact.from(), Set.of(leftRow)), fact.to(), fact.certain());
      all.determine(Sets.union(fact.from(), given), fact.to(), false);
    }
    return all;
  }

  /**
   * A left join, from its matched rows.
   *
   * @param matched the {@link #product} with the join's conditions added
   * @param condition the ids that the condition reads, unless it is not a function of them alone
   */
  public static Rows left(Rows left, Rows right, Rows matched, Optional<Set<Integer>> condition) {
    Rows joined = Rows.like(matched);
    left.facts().forEach(joined::add);
    Set<Rows.Implication> ofLeft = new HashSet<>(left.facts());
    BitSet leftValues = values(left);
    for (Rows.Implication fact : matched.facts()) {
      if (!ofLeft.contains(fact)) {
        whereMatched(joined, fact, leftValues, right);
        // One left row has either matches or a single row of NULLs.
        joined.determine(Sets.union(fact.from(), Set.of(left.row())), fact.to(), fact.certain());
      }
    }
    joined.determine(Set.of(joined.row()), left.row());
    keepValues(joined, right);
    condition
        .map(read -> read.stream().filter(leftValues::get).collect(toSet()))
        .filter(read -> matched.closure(read, true).get(right.row()))
        .ifPresent(read -> joined.determine(read, right.row()));

    joined.include(left, Set.of(right.row()), false);
    int ofLeftSide = joined.strata().subtotals.size();
    joined.include(right, Set.of(left.row()), true);
    // The condition takes levels away from the right side alone.
    BitSet rightValues = values(right);
    List<Levels> levels = joined.strata().subtotals;
    levels.subList(ofLeftSide, levels.size()).clear();
    matched.strata().subtotals.stream()
        .filter(kept -> !kept.marksAny(leftValues.stream().boxed().toList()))
        .filter(
            kept ->
                kept.marksAny(rightValues.stream().boxed().toList())
                    || right.strata().subtotals.contains(kept))
        .forEach(levels::add);
    return joined;
  }

  /** A full join, from its matched rows. */
  public static Rows full(Rows left, Rows right, Rows matched) {
    Rows joined = Rows.like(matched);
    Set<Rows.Implication> ofSides = Sets.union(left.facts(), right.facts());
    BitSet leftValues = values(left);
    for (Rows.Implication fact : matched.facts()) {
      if (ofSides.contains(fact)) {
        joined.determine(fact.from(), fact.to(), false);
      } else if (fact.to().stream().anyMatch(leftValues::get)) {
        whereMatched(joined, fact, leftValues, right);
      } else {
        whereMatched(joined, fact, values(right), left);
      }
    }
    joined.identify(left.row(), right.row());
    keepValues(joined, left);
    keepValues(joined, right);
    joined.include(left, Set.of(right.row()), true);
    joined.include(right, Set.of(left.row()), true);
    return joined;
  }

  /** What a condition says of the side that is kept holds only where the other side has a row. */
  private static void whereMatched(Rows joined, Rows.Implication fact, BitSet kept, Rows other) {
    boolean ofKeptAlone =
        fact.to().stream().anyMatch(kept::get) && fact.from().stream().allMatch(kept::get);
    if (ofKeptAlone) {
      joined.blur();
    }
    joined.determine(
        ofKeptAlone ? Sets.union(fact.from(), Set.of(other.row())) : fact.from(), fact.to(), false);
  }

  // A side's row still determines its values when a row of NULLs counts as one more row.
  private static void keepValues(Rows joined, Rows side) {
    joined.determine(Set.of(side.row()), values(side).stream().boxed().toList(), true);
  }

  private static BitSet values(Rows side) {
    return side.closure(Set.of(side.row()), true);
  }
}
