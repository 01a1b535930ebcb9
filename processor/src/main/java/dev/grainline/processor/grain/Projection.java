package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.RowFacts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** The dependencies of some rows, restated in terms of the values that have names. */
final class Projection {
  private final Rows rows;
  private final Map<String, Integer> columns;

  /**
   * @param columns ids by name; earlier ones are preferred
   */
  Projection(Rows rows, Map<String, Integer> columns) {
    this.rows = rows;
    this.columns = columns;
  }

  RowFacts facts() {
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
    return new RowFacts(
        List.copyOf(keys), List.copyOf(dependencies), Map.of(), RowFacts.StrataFacts.NONE, true);
  }

  /** Sets of columns that stand for the left side of some known dependency. */
  private Set<List<String>> determinants() {
    Map<Integer, String> nameOf = new HashMap<>();
    Set<List<String>> found = new LinkedHashSet<>();
    columns.forEach(
        (name, id) -> {
          String twin = nameOf.putIfAbsent(id, name);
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
  Optional<List<String>> standIn(Set<Integer> side, boolean certainOnly) {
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

  List<String> within(BitSet known, List<String> except) {
    return columns.entrySet().stream()
        .filter(column -> known.get(column.getValue()) && !except.contains(column.getKey()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private Set<Integer> ids(Collection<String> names) {
    return names.stream().map(columns::get).collect(toSet());
  }

  /** The columns, and as few of the others as make them a key. */
  Optional<List<String>> completing(List<String> group) {
    List<String> key = new ArrayList<>(columns.keySet());
    Predicate<List<String>> isKey = names -> rows.determines(ids(names), Set.of(rows.row()));
    if (!isKey.test(key)) {
      return Optional.empty();
    }
    for (int at = key.size() - 1; at >= 0; at--) {
      String tried = key.remove(at);
      if (group.contains(tried) || !isKey.test(key)) {
        key.add(at, tried);
      }
    }
    return Optional.of(key);
  }
}
