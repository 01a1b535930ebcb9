package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functional dependencies of a set of rows, over numbered values. One number stands for the
 * identity of the row, so a key is whatever determines that.
 *
 * <p>A certain dependency holds for all rows, counting NULLs as equal. An uncertain one may fail
 * where an outer join found no match; it serves to tell whether a value repeats, never in a proof.
 */
public final class Rows {
  /** Stands for the empty left side of a constant's fact. */
  private static final int NOTHING = -1;

  private final Ids ids;
  private final List<Fact> facts = new ArrayList<>();

  /** For each id, the positions of the facts that start from it. */
  private final Map<Integer, List<Integer>> startingAt = new HashMap<>();

  private int row;

  /** Hands out the numbers of one analysis. */
  public static final class Ids {
    private int next;

    public int fresh() {
      return next++;
    }
  }

  record Fact(Set<Integer> from, List<Integer> to, boolean certain) {}

  public Rows(Ids ids) {
    this.ids = ids;
    this.row = ids.fresh();
  }

  public int row() {
    return row;
  }

  List<Fact> facts() {
    return facts;
  }

  public void determine(Set<Integer> from, int to) {
    determine(from, to, true);
  }

  public void determine(Set<Integer> from, int to, boolean certain) {
    determine(from, List.of(to), certain);
  }

  void determine(Set<Integer> from, List<Integer> to, boolean certain) {
    add(new Fact(from, to, certain));
  }

  private void add(Fact fact) {
    for (int id : fact.from().isEmpty() ? Set.of(NOTHING) : fact.from()) {
      startingAt.computeIfAbsent(id, unused -> new ArrayList<>()).add(facts.size());
    }
    facts.add(fact);
  }

  /** Keeps one row per combination of the values, as grouping and deduplicating do. */
  public void onePer(Collection<Datum> key) {
    determine(Datum.ids(key), row);
  }

  /** A value that is one per row and follows from nothing else. */
  public Datum own(Family family, String livesAt, Set<String> lineage) {
    int id = ids.fresh();
    determine(Set.of(row), id);
    return new Datum(id, family, Set.of(row), livesAt, null, null, lineage);
  }

  /** The result of a deterministic function. */
  public Datum derive(Family family, List<Datum> arguments) {
    int id = ids.fresh();
    determine(Datum.ids(arguments), id);
    Set<Integer> home = arguments.stream().flatMap(datum -> datum.home().stream()).collect(toSet());
    List<Datum> varying = arguments.stream().filter(datum -> !datum.isConstant()).toList();
    String livesAt =
        varying.stream()
            .filter(datum -> !repeats(datum))
            .findFirst()
            .or(() -> varying.stream().findFirst())
            .map(Datum::livesAt)
            .orElse("");
    String notAdditive = varying.size() == 1 ? varying.get(0).notAdditive() : null;
    return new Datum(id, family, home, livesAt, notAdditive, null, Datum.lineageOf(arguments));
  }

  /**
   * A column of a union.
   *
   * @param repeated the value of a branch that repeats it, if there is one
   */
  public Datum stacked(List<Datum> branches, Family family, @Nullable Datum repeated) {
    Datum datum =
        own(family, "row", Datum.lineageOf(branches))
            .asNotAdditive(
                branches.stream()
                    .map(Datum::notAdditive)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null))
            .withPeriod(
                branches.stream()
                    .map(Datum::period)
                    .filter(Objects::nonNull)
                    .max(Comparator.naturalOrder())
                    .orElse(null));
    return repeated == null ? datum : datum.withHome(Set.of(datum.id()), repeated.livesAt());
  }

  /** Turns each row into any number of rows, which the fresh id {@code part} tells apart. */
  public void multiply(int part) {
    determine(Set.of(part), row);
    row = part;
  }

  /** Forgets everything, for operators whose rows are not rows of their input. */
  public void forget() {
    facts.clear();
    startingAt.clear();
    row = ids.fresh();
  }

  public boolean provesKey(Collection<Datum> key) {
    return closure(Datum.ids(key), true).get(row);
  }

  public boolean determines(Set<Integer> from, Collection<Integer> to) {
    BitSet known = closure(from, false);
    return to.stream().allMatch(known::get);
  }

  /** Whether one original value can occur in several rows. */
  public boolean repeats(Datum datum) {
    return !datum.isConstant() && !closure(datum.home(), false).get(row);
  }

  BitSet closure(Set<Integer> from, boolean certainOnly) {
    BitSet known = new BitSet();
    from.forEach(known::set);
    int[] met = new int[facts.size()];
    Deque<Integer> news = new ArrayDeque<>(from);
    news.add(NOTHING);
    while (!news.isEmpty()) {
      for (int position : startingAt.getOrDefault(news.remove(), List.of())) {
        Fact fact = facts.get(position);
        if (++met[position] >= fact.from().size() && (fact.certain() || !certainOnly)) {
          for (int id : fact.to()) {
            if (!known.get(id)) {
              known.set(id);
              news.add(id);
            }
          }
        }
      }
    }
    return known;
  }

  static boolean covers(BitSet known, Set<Integer> wanted) {
    for (int id : wanted) {
      if (!known.get(id)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Left-joins at most one row of the target to each row.
   *
   * @param by the values that pick the row: our key columns, and the time of an as-of join
   */
  public void lookUp(Rows target, List<Datum> ours, List<Datum> theirs, Set<Integer> by) {
    target.facts.forEach(fact -> determine(fact.from(), fact.to(), false));
    keepValuesOf(target);
    determine(by, target.row);
    for (int i = 0; i < ours.size(); i++) {
      determine(Set.of(theirs.get(i).id()), ours.get(i).id(), false);
    }
  }

  /** Every pair of rows. Conditions are added to the result as dependencies. */
  public static Rows product(Rows left, Rows right) {
    Rows both = new Rows(left.ids);
    both.identify(left.row, right.row);
    left.facts.forEach(both::add);
    right.facts.forEach(both::add);
    return both;
  }

  /**
   * A left join, from its matched rows.
   *
   * @param matched the {@link #product} with the join's conditions added
   * @param condition the ids that the condition reads, unless it is not a function of them alone
   */
  public static Rows leftJoin(
      Rows left, Rows right, Rows matched, Optional<Set<Integer>> condition) {
    Rows joined = new Rows(left.ids);
    joined.row = matched.row;
    left.facts.forEach(joined::add);
    Set<Fact> ofLeft = new HashSet<>(left.facts);
    BitSet leftValues = left.closure(Set.of(left.row), true);
    for (Fact fact : matched.facts) {
      if (ofLeft.contains(fact)) {
        continue;
      }
      joined.determine(fact.from(), fact.to(), false);
      // One left row has either matches or a single row of NULLs.
      joined.determine(with(fact.from(), left.row), fact.to(), fact.certain());
    }
    joined.determine(Set.of(joined.row), left.row);
    joined.keepValuesOf(right);
    condition
        .map(read -> read.stream().filter(leftValues::get).collect(toSet()))
        .filter(read -> matched.closure(read, true).get(right.row))
        .ifPresent(read -> joined.determine(read, right.row));
    return joined;
  }

  /** A full join, from its matched rows. */
  public static Rows fullJoin(Rows left, Rows right, Rows matched) {
    Rows joined = new Rows(left.ids);
    joined.row = matched.row;
    matched.facts.forEach(fact -> joined.determine(fact.from(), fact.to(), false));
    joined.identify(left.row, right.row);
    joined.keepValuesOf(left);
    joined.keepValuesOf(right);
    return joined;
  }

  // A side's row still determines its values when a row of NULLs counts as one more row.
  private void keepValuesOf(Rows side) {
    determine(
        Set.of(side.row), side.closure(Set.of(side.row), true).stream().boxed().toList(), true);
  }

  private void identify(int leftRow, int rightRow) {
    determine(Set.of(leftRow, rightRow), row);
    determine(Set.of(row), leftRow);
    determine(Set.of(row), rightRow);
  }

  private static Set<Integer> with(Set<Integer> set, int id) {
    Set<Integer> larger = new HashSet<>(set);
    larger.add(id);
    return larger;
  }
}
