package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Grouping;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Levels;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns rows into groups: by one set of keys, or by several, each of which makes a level. */
final class GroupBy {
  private final Expressions expressions;
  private final Rows rows;
  private final List<Datum> keys;
  private final List<Set<Integer>> sets;
  private final int level;

  /**
   * @param sets the ids of the keys of each grouping set; none or one for a plain GROUP BY
   */
  GroupBy(Expressions expressions, List<Datum> keys, List<Set<Integer>> sets) {
    this.expressions = expressions;
    this.rows = expressions.rows();
    this.keys = keys;
    this.sets = sets.size() > 1 ? sets : List.of(Datum.ids(keys));
    this.level = expressions.analysis().ids.fresh();
  }

  /** The keys of every set. */
  Set<Integer> shared() {
    return Datum.ids(keys).stream()
        .filter(id -> sets.stream().allMatch(set -> set.contains(id)))
        .collect(toSet());
  }

  void apply() {
    Rows before = rows.copy();
    Set<Integer> merged = Grouping.merge(rows, keys, expressions.analysis().keyedTables());
    if (sets.size() == 1) {
      expressions.regroup(before, datum -> Grouping.after(datum, merged));
      return;
    }
    Rows finest = rows.copy();
    int firstNew = expressions.analysis().ids.fresh();
    rows.forget();
    rows.determine(Set.of(rows.row()), level);
    rows.determine(Datum.ids(keys), rows.row(), false);
    List<Map<Integer, String>> marks = new ArrayList<>();
    for (Set<Integer> set : sets) {
      Map<Integer, String> absent =
          new HashMap<>(Map.of(level, Marks.of(Integer.toString(marks.size()))));
      keys.stream()
          .filter(key -> !set.contains(key.id()))
          .forEach(key -> absent.put(key.id(), Marks.NULL));
      marks.add(absent);
    }
    finest.strata().subtotals().forEach(rows.strata()::add);
    rows.strata().add(new Levels(marks));
    expressions.levels = this;
    Map<Integer, Datum> moved = new HashMap<>();
    expressions.regroup(
        rows,
        datum ->
            datum.id() > firstNew
                ? datum
                : moved.computeIfAbsent(
                    datum.id(), id -> atLevels(Grouping.after(datum, merged), finest)));
  }

  /** GROUPING(a, b): a bit for each of the keys that a level lacks. */
  Datum grouping(List<Datum> asked) {
    Datum bits = rows.own(Family.WHOLE, "row", Trace.of("grouping", asked));
    rows.strata()
        .mark(
            bits.id(),
            Set.of(level),
            marks -> {
              Set<Integer> set = sets.get(Integer.parseInt(Marks.text(Levels.at(marks, level))));
              return Marks.of(
                  Long.toString(
                      asked.stream()
                          .mapToLong(key -> set.contains(key.id()) ? 0 : 1)
                          .reduce(0, (high, bit) -> 2 * high + bit)));
            });
    return bits.with(bits.amount().as(Additivity.FLAG));
  }

  /** A value that was worked out before the rows had levels. */
  private Datum atLevels(Datum datum, Rows finest) {
    boolean isKey = Datum.ids(keys).contains(datum.id());
    if (datum.isConstant() && !isKey) {
      rows.determine(Set.of(), datum.id());
      return datum;
    }
    rows.determine(Set.of(rows.row()), datum.id());
    List<Home> homes =
        new ArrayList<>(List.of(new Home(Set.of(rows.row()), "group", Repetition.COPY)));
    finest
        .repeated(datum)
        .forEach(home -> homes.add(home.how() == Repetition.COPY ? home.doubted() : home));
    return datum.with(datum.amount().withHomes(homes)).with(Outline.ANY);
  }
}
