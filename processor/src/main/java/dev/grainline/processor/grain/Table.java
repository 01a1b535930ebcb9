package dev.grainline.processor.grain;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RowFacts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** Rows with named values: a relation opened for reasoning, or a result about to be summed up. */
public record Table(Rows rows, Map<String, Datum> columns) {

  /** Opens a relation. Each of its columns is its own lineage. */
  public static Table of(Relation relation, Rows.Ids ids) {
    Rows rows = new Rows(ids);
    Map<String, Datum> columns = new LinkedHashMap<>();
    String livesAt = relation.describeRow();
    for (Column column : relation.readableColumns()) {
      columns.put(
          column.name(),
          rows.own(
              Family.of(column.type()), livesAt, Set.of(relation.name() + "." + column.name())));
    }
    return new Table(rows, columns).knowing(relation.facts());
  }

  /** Adds facts about the columns, which so far are plain values of their own. */
  public Table knowing(RowFacts facts) {
    facts.keys().forEach(key -> rows.determine(ids(key), rows.row()));
    for (RowFacts.Dependency dependency : facts.dependencies()) {
      Set<Integer> from = ids(dependency.from());
      rows.determine(
          from, get(dependency.to()).stream().map(Datum::id).toList(), dependency.certain());
      if (dependency.to().isEmpty()) {
        rows.determine(from, rows.row(), false);
      }
    }
    Map<String, Datum> measured = new LinkedHashMap<>(columns);
    IdentityHashMap<List<String>, Set<Integer>> homes = new IdentityHashMap<>();
    facts
        .measures()
        .forEach(
            (name, measure) -> {
              Datum datum = get(name);
              List<String> within = measure.repeatedWithin();
              measured.put(
                  name,
                  datum
                      .withHome(
                          within == null ? datum.home() : homes.computeIfAbsent(within, this::ids),
                          measure.livesAt().isEmpty() ? datum.livesAt() : measure.livesAt())
                      .asNotAdditive(measure.notAdditive())
                      .withPeriod(measure.period()));
            });
    return new Table(rows, measured);
  }

  public Datum get(String name) {
    return requireNonNull(columns.get(name), name);
  }

  public List<Datum> get(Collection<String> names) {
    return names.stream().map(this::get).toList();
  }

  private Set<Integer> ids(Collection<String> names) {
    return Datum.ids(get(names));
  }

  /** Restates what is known in terms of the columns alone. It may say less, never more. */
  public RowFacts facts() {
    Set<List<String>> keys = new LinkedHashSet<>();
    Set<RowFacts.Dependency> dependencies = new LinkedHashSet<>();
    for (List<String> from : determinants()) {
      BitSet certain = rows.closure(ids(from), true);
      if (certain.get(rows.row())) {
        keys.add(from);
        continue;
      }
      BitSet likely = rows.closure(ids(from), false);
      List<String> surely = within(certain, from);
      if (!surely.isEmpty()) {
        dependencies.add(new RowFacts.Dependency(from, surely, true));
      }
      if (likely.get(rows.row())) {
        dependencies.add(new RowFacts.Dependency(from, List.of(), false));
      } else if (!within(likely, from).equals(surely)) {
        dependencies.add(new RowFacts.Dependency(from, within(likely, from), false));
      }
    }
    return new RowFacts(List.copyOf(keys), List.copyOf(dependencies), measures(), true);
  }

  /** Sets of columns that stand for the left side of some known dependency. */
  private Set<List<String>> determinants() {
    Map<Integer, String> nameOf = new HashMap<>();
    Set<List<String>> found = new LinkedHashSet<>();
    columns.forEach(
        (name, datum) -> {
          String twin = nameOf.putIfAbsent(datum.id(), name);
          if (twin != null) {
            found.add(List.of(twin));
            found.add(List.of(name));
          }
        });
    Set<Set<Integer>> sides = new LinkedHashSet<>(List.of(Set.of(rows.row())));
    rows.facts().forEach(fact -> sides.add(fact.from()));
    for (Set<Integer> side : sides) {
      if (nameOf.keySet().containsAll(side)) {
        found.add(side.stream().map(nameOf::get).sorted().toList());
      } else {
        standIn(side, true).or(() -> standIn(side, false)).ifPresent(found::add);
      }
    }
    return found;
  }

  /** A minimal set of columns that says as much as the values do. Earlier columns are preferred. */
  private Optional<List<String>> standIn(Set<Integer> side, boolean certainOnly) {
    List<String> candidates = within(rows.closure(side, certainOnly), List.of());
    List<String> kept = new ArrayList<>();
    IntPredicate suffices =
        count -> {
          Set<Integer> known = new HashSet<>(ids(kept));
          known.addAll(ids(candidates.subList(0, count)));
          return Rows.covers(rows.closure(known, certainOnly), side);
        };
    int enough = candidates.size();
    if (!suffices.test(enough)) {
      return Optional.empty();
    }
    // The last of the shortest sufficient run of candidates is needed; the rest lie before it.
    while (!suffices.test(0)) {
      int tooFew = 0;
      while (enough - tooFew > 1) {
        int middle = (tooFew + enough) / 2;
        if (suffices.test(middle)) {
          enough = middle;
        } else {
          tooFew = middle;
        }
      }
      kept.add(candidates.get(--enough));
    }
    return Optional.of(kept.stream().sorted().toList());
  }

  private Map<String, RowFacts.Measure> measures() {
    Map<String, RowFacts.Measure> measures = new LinkedHashMap<>();
    Map<Set<Integer>, BitSet> closures = new HashMap<>();
    Map<BitSet, List<String>> names = new HashMap<>();
    columns.forEach(
        (name, datum) -> {
          BitSet constant =
              closures.computeIfAbsent(datum.home(), home -> rows.closure(home, false));
          boolean repeats = !datum.isConstant() && !constant.get(rows.row());
          if (repeats || datum.notAdditive() != null || datum.period() != null) {
            BitSet copies = (BitSet) constant.clone();
            copies.set(datum.id());
            measures.put(
                name,
                new RowFacts.Measure(
                    repeats ? datum.livesAt() : "",
                    repeats
                        ? names.computeIfAbsent(copies, known -> within(known, List.of()))
                        : null,
                    datum.notAdditive(),
                    datum.period()));
          }
        });
    return measures;
  }

  private List<String> within(BitSet known, List<String> except) {
    return columns.keySet().stream()
        .filter(name -> known.get(get(name).id()) && !except.contains(name))
        .toList();
  }
}
