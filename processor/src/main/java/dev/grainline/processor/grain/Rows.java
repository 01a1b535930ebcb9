package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.Span;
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
import java.util.Set;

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
  private final List<Implication> facts = new ArrayList<>();

  /** For each id, the positions of the facts that start from it. */
  private final Map<Integer, List<Integer>> startingAt = new HashMap<>();

  private final Strata strata = new Strata();

  /** Values of an enclosing query, which do not change while these rows are made. */
  private final Set<Integer> given = new HashSet<>();

  private int row;
  private boolean blurred;

  /** Hands out the numbers of one analysis. */
  public static final class Ids {
    private int next;

    public int fresh() {
      return next++;
    }
  }

  record Implication(Set<Integer> from, List<Integer> to, boolean certain) {}

  public Rows(Ids ids) {
    this.ids = ids;
    this.row = ids.fresh();
  }

  public int row() {
    return row;
  }

  public Strata strata() {
    return strata;
  }

  Ids ids() {
    return ids;
  }

  /** From here on, a value that seems to repeat may do so only on odd data. */
  public void blur() {
    blurred = true;
  }

  /** The same rows, to learn something of that holds for only some of them. */
  public Rows copy() {
    Rows copy = new Rows(ids);
    copy.row = row;
    copy.include(this, Set.of(), false);
    facts.forEach(copy::add);
    return copy;
  }

  /** Takes a value of an enclosing query for a constant. */
  public void give(int id) {
    given.add(id);
  }

  /** The given values that are the same wherever those ids are, over all runs of the subquery. */
  public Set<Integer> givenFixedBy(Set<Integer> from) {
    BitSet known = closure(from, false, Set.of());
    return given.stream().filter(known::get).collect(toSet());
  }

  void takeBack(Set<Integer> varying) {
    given.removeAll(varying);
  }

  List<Implication> facts() {
    return facts;
  }

  public void determine(Set<Integer> from, int to) {
    determine(from, to, true);
  }

  public void determine(Set<Integer> from, int to, boolean certain) {
    determine(from, List.of(to), certain);
  }

  void determine(Set<Integer> from, List<Integer> to, boolean certain) {
    add(new Implication(from, to, certain));
  }

  void add(Implication fact) {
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
  public Datum own(Family family, String livesAt, Trace trace) {
    int id = ids.fresh();
    determine(Set.of(row), id);
    return new Datum(id, family, Amount.at(Set.of(row), livesAt, Additivity.QUANTITY), trace);
  }

  /** The result of a deterministic function, with the worst facts of its arguments. */
  public Datum derive(Family family, List<Datum> arguments) {
    int id = ids.fresh();
    determine(Datum.ids(arguments), id);
    strata.mark(id, Datum.ids(arguments), level -> Marks.ANY);
    return new Datum(id, family, Amount.anyOf(Datum.amounts(arguments)), Trace.of("", arguments))
        .with(arguments.stream().map(Datum::span).reduce(Span::or).orElse(Span.EXACT));
  }

  /** The value in another type, where two values may have become one. */
  public Datum convert(Family family, Datum value) {
    Datum converted = derive(family, List.of(value));
    strata.mark(converted.id(), Set.of(value.id()), level -> Levels.at(level, value.id()));
    strata.alias(value, converted);
    return converted
        .with(Outline.pinning(value.outline().pins()))
        .with(value.trace())
        .with(value.unit());
  }

  /** Turns each row into any number of rows, which the fresh id {@code position} tells apart. */
  public void multiply(int position) {
    int whole = row;
    row = ids.fresh();
    identify(whole, position);
    strata.counted.replaceAll(home -> home.with(Set.of(position)));
  }

  /** An element of a list, which holds its things as often as the list occurs. */
  public Datum element(Family family, Datum list, int position, String livesAt) {
    int id = ids.fresh();
    determine(Set.of(list.id(), position), id);
    Amount amount =
        list.amount().doubted().alsoAt(List.of(new Home(Set.of(row), livesAt, Repetition.COPY)));
    return new Datum(
            id,
            family,
            (list.isConstant() ? amount.as(Additivity.QUANTITY) : amount)
                .withHomes(
                    amount.homes().stream().map(home -> home.with(Set.of(position))).toList()),
            Trace.of("element", List.of(list)))
        .with(list.unit());
  }

  /** The ids that those determine. */
  public Set<Integer> following(Set<Integer> from) {
    return closure(from, false).stream().boxed().collect(toSet());
  }

  /** Forgets everything, for operators whose rows are not rows of their input. */
  public void forget() {
    facts.clear();
    startingAt.clear();
    strata.clear();
    row = ids.fresh();
  }

  public boolean provesKey(Collection<Datum> key) {
    return closure(Datum.ids(key), true).get(row);
  }

  public boolean determines(Set<Integer> from, Collection<Integer> to) {
    BitSet known = closure(from, false);
    return to.stream().allMatch(known::get);
  }

  /** The ways in which one thing can be in several rows of a group, the gravest first. */
  public List<Home> repeated(List<Home> homes, Set<Integer> group) {
    return homes.stream()
        .filter(
            home ->
                !home.ids().contains(row)
                    && !determines(Sets.union(home.ids(), group), Set.of(row)))
        .map(home -> blurred && home.how() == Repetition.COPY ? home.doubted() : home)
        .sorted(Comparator.comparing(Home::how))
        .toList();
  }

  public List<Home> repeated(Datum datum) {
    return repeated(datum.amount().homes(), Set.of());
  }

  /** The sets of levels of which one group can hold several. */
  public List<Levels> mixedLevels(Set<Integer> group) {
    if (strata.subtotals.isEmpty()) {
      return List.of();
    }
    BitSet known = closure(group, false);
    return strata.subtotals.stream()
        .filter(levels -> !known.get(row) && !levels.areToldApartBy(known))
        .toList();
  }

  BitSet closure(Set<Integer> from, boolean certainOnly) {
    return closure(from, certainOnly, given);
  }

  private BitSet closure(Set<Integer> start, boolean certainOnly, Set<Integer> constants) {
    Set<Integer> from = constants.isEmpty() ? start : Sets.union(start, constants);
    BitSet known = new BitSet();
    from.forEach(known::set);
    int[] met = new int[facts.size()];
    Deque<Integer> news = new ArrayDeque<>(from);
    news.add(NOTHING);
    while (!news.isEmpty()) {
      for (int position : startingAt.getOrDefault(news.remove(), List.of())) {
        Implication fact = facts.get(position);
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

  /** Makes the row the pair of the two. */
  void identify(int leftRow, int rightRow) {
    determine(Set.of(leftRow, rightRow), row);
    determine(Set.of(row), leftRow);
    determine(Set.of(row), rightRow);
  }

  /** Empty rows with the identity of others. */
  static Rows like(Rows others) {
    Rows rows = new Rows(others.ids);
    rows.row = others.row;
    rows.blurred = others.blurred;
    rows.given.addAll(others.given);
    return rows;
  }

  /** Takes in all that is known of one side of a join, but for its dependencies. */
  void include(Rows side, Set<Integer> otherRow, boolean mayBeMissing) {
    strata.include(side.strata, otherRow, mayBeMissing);
    given.addAll(side.given);
    blurred |= side.blurred;
  }
}
