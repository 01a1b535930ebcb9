package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Clash;
import dev.grainline.processor.model.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The rows of several tables, one below the other. Their columns go by position. */
public final class Stacking {
  private static final int MOST_KEYS = 8;

  private final Rows rows;
  private final int branch;
  private final List<List<Datum>> branches = new ArrayList<>();
  private final List<Rows> sources;

  private final List<Datum> columns = new ArrayList<>();
  private final Map<BranchIds, Integer> standIns = new LinkedHashMap<>();

  /** By an id that stands for a varying unit, that of each branch. */
  private final Map<Integer, List<Denomination>> holders = new HashMap<>();

  /** Some ids of one branch. */
  private record BranchIds(int branch, Set<Integer> ids) {}

  /**
   * @param sources the rows of each branch
   */
  public Stacking(Rows rows, List<Rows> sources) {
    this.rows = rows;
    this.sources = sources;
    this.branch = rows.own(Family.OTHER, "", Trace.NONE).id();
    sources.forEach(source -> branches.add(new ArrayList<>()));
  }

  /** Adds a column from its value in each branch. Its repeats are known after {@link #finish}. */
  public Datum add(Family family, List<Datum> values) {
    for (int i = 0; i < values.size(); i++) {
      branches.get(i).add(values.get(i));
    }
    Datum own = rows.own(family, "row", Trace.of("", values));
    List<Home> homes = new ArrayList<>(own.amount().homes());
    for (int i = 0; i < values.size(); i++) {
      for (Home home : sources.get(i).repeated(values.get(i))) {
        homes.add(new Home(Set.of(standIn(i, home.ids())), home.livesAt(), home.how()));
      }
    }
    boolean alike =
        values.stream()
            .allMatch(value -> value.family() == family || value.family() == Family.NULL);
    Datum column =
        own.with(Amount.sum(Datum.amounts(values)).withHomes(homes))
            .with(values.stream().map(Datum::span).reduce(Span::or).orElse(Span.EXACT))
            .with(
                alike
                    ? values.stream()
                        .map(Datum::outline)
                        .reduce(Outline::or)
                        .orElse(Outline.ANY)
                        .withPins(Map.of())
                    : Outline.ANY);
    columns.add(column);
    return column.with(unit(values));
  }

  /** Units that vary in every branch vary here too. */
  private Denomination unit(List<Datum> values) {
    List<Denomination> units =
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i).unit().in(sources.get(i)))
            .toList();
    Denomination met =
        units.stream()
            .filter(unit -> !unit.isNone())
            .reduce(
                (one, other) ->
                    one.meet(
                        other,
                        one.varies() ? other.varies() : one.agrees(other, rows),
                        Clash.Meeting.CHOSEN))
            .orElse(Denomination.NONE);
    if (!met.varies()) {
      return met;
    }
    int holder = rows.own(Family.OTHER, "", Trace.NONE).id();
    holders.put(holder, units);
    return new Denomination(met.name(), holder, met.scaled(), met.clash());
  }

  /** Whether a column tells the unit in each branch that has one. */
  private boolean holds(int column, List<Denomination> units) {
    return IntStream.range(0, units.size())
        .allMatch(
            i ->
                !units.get(i).varies()
                    || sources
                        .get(i)
                        .determines(
                            Set.of(branches.get(i).get(column).id()),
                            Set.of(units.get(i).holder())));
  }

  /** An id here for some ids of one branch. */
  private int standIn(int index, Set<Integer> theirs) {
    return standIns.computeIfAbsent(
        new BranchIds(index, theirs), unused -> rows.own(Family.OTHER, "", Trace.NONE).id());
  }

  /** Carries over what the branches know of their rows, once all columns are there. */
  public void finish() {
    for (int i = 0; i < sources.size(); i++) {
      Rows source = sources.get(i);
      for (Home home : source.repeated(source.strata().counted, Set.of())) {
        rows.strata()
            .counted
            .add(new Home(Set.of(standIn(i, home.ids())), home.livesAt(), home.how()));
      }
      for (Levels levels : source.mixedLevels(Set.of())) {
        int index = i;
        rows.strata()
            .add(new Levels(levels.marks().stream().map(level -> marks(index, level)).toList()));
      }
    }
    standIns.forEach(
        (part, id) -> {
          BitSet known = sources.get(part.branch()).closure(part.ids(), false);
          List<Integer> same = new ArrayList<>(here(part.branch(), known::get));
          same.add(branch);
          rows.determine(Set.of(id), same, false);
          // What makes it one row there, such as a filter on valid_to, does so here.
          keysWith(part.branch(), part.ids(), false)
              .forEach(key -> rows.determine(Sets.union(key, Set.of(id)), rows.row(), false));
        });
    keys(true).forEach(key -> rows.determine(Sets.union(key, Set.of(branch)), rows.row()));
    keys(false).forEach(key -> rows.determine(Sets.union(key, Set.of(branch)), rows.row(), false));
    for (int column = 0; column < columns.size(); column++) {
      int at = column;
      holders.forEach(
          (holder, units) -> {
            if (holds(at, units)) {
              rows.determine(Set.of(columns.get(at).id()), holder, false);
            }
          });
      if (tellsBranchesApart(at)) {
        rows.determine(Set.of(columns.get(at).id()), branch);
      }
      if (IntStream.range(0, sources.size())
          .allMatch(i -> sources.get(i).strata().isPresent(branches.get(i).get(at)))) {
        rows.strata().neverNull(columns.get(at));
      }
    }
  }

  /** Takes each branch for a level, since all hold the same things. */
  public void asLevels() {
    List<Map<Integer, String>> levels = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      int index = i;
      List<Levels> own = sources.get(i).mixedLevels(Set.of());
      (own.isEmpty() ? List.of(Map.<Integer, String>of()) : own.get(0).marks())
          .forEach(level -> levels.add(marks(index, level)));
    }
    rows.strata().add(new Levels(levels));
  }

  private Map<Integer, String> marks(int index, Map<Integer, String> level) {
    Map<Integer, String> marks = new HashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      Datum value = branches.get(index).get(column);
      String mark = value.outline().constant().orElse(Levels.at(level, value.id()));
      if (!mark.equals(Marks.ORDINARY)) {
        marks.put(columns.get(column).id(), mark);
      }
    }
    return marks;
  }

  private boolean tellsBranchesApart(int column) {
    Family family = columns.get(column).family();
    for (int i = 0; i < branches.size(); i++) {
      Datum value = branches.get(i).get(column);
      boolean fits = value.family() == family || value.family() == Family.NULL;
      if (!fits
          || branches.subList(0, i).stream()
              .anyMatch(other -> !value.outline().excludes(other.get(column).outline()))) {
        return false;
      }
    }
    return true;
  }

  /** Sets of columns that are a key within every branch. */
  private List<Set<Integer>> keys(boolean certain) {
    List<Set<Integer>> keys = List.of(Set.of());
    for (int i = 0; i < sources.size(); i++) {
      List<Set<Integer>> own = keysWith(i, Set.of(), certain);
      keys =
          keys.stream()
              .flatMap(key -> own.stream().map(more -> Sets.union(key, more)))
              .distinct()
              .limit(MOST_KEYS)
              .toList();
    }
    return keys;
  }

  /** Small sets of columns that, with the ids, determine a branch's row. */
  private List<Set<Integer>> keysWith(int index, Set<Integer> ids, boolean certain) {
    Rows source = sources.get(index);
    List<Datum> values = branches.get(index);
    // A value that the union converts may become equal to another.
    List<Integer> positions =
        IntStream.range(0, values.size())
            .filter(
                at ->
                    !certain
                        || values.get(at).family().comparesExactlyWith(columns.get(at).family()))
            .boxed()
            .toList();
    Predicate<List<Integer>> suffices =
        kept ->
            source
                .closure(
                    Sets.union(ids, kept.stream().map(at -> values.get(at).id()).toList()), certain)
                .get(source.row());
    if (!suffices.test(positions)) {
      return List.of();
    }
    Set<Set<Integer>> keys = new LinkedHashSet<>();
    for (boolean fromTheEnd : List.of(true, false)) {
      List<Integer> kept = new ArrayList<>(positions);
      for (int i = 0; i < positions.size(); i++) {
        Integer tried = positions.get(fromTheEnd ? positions.size() - 1 - i : i);
        kept.remove(tried);
        if (!suffices.test(kept)) {
          kept.add(tried);
        }
      }
      keys.add(kept.stream().map(at -> columns.get(at).id()).collect(toSet()));
    }
    return List.copyOf(keys);
  }

  private Set<Integer> here(int index, IntPredicate theirs) {
    return IntStream.range(0, columns.size())
        .filter(column -> theirs.test(branches.get(index).get(column).id()))
        .mapToObj(column -> columns.get(column).id())
        .collect(toSet());
  }
}
