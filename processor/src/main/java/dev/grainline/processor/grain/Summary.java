package dev.grainline.processor.grain;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.RowFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a table as {@link RowFacts}, naming the values that it leaves out where facts need them.
 */
final class Summary {
  private static final String HIDDEN = Identifiers.HELPER_PREFIX + "hidden_";

  private final NamedRows table;
  private final Rows rows;
  private final Map<String, Integer> visible = new LinkedHashMap<>();
  private final Projection projection;
  private final Map<Integer, String> hidden = new LinkedHashMap<>();
  private final Map<Set<Integer>, List<String>> names = new HashMap<>();

  Summary(NamedRows table) {
    this.table = table;
    this.rows = table.rows();
    table.columns().forEach((name, datum) -> visible.put(name, datum.id()));
    this.projection = new Projection(rows, visible);
  }

  RowFacts facts() {
    Map<String, RowFacts.Measure> measures = new LinkedHashMap<>();
    Map<List<Home>, List<RowFacts.Repeat>> repeats = new HashMap<>();
    table
        .columns()
        .forEach(
            (name, datum) -> {
              Amount amount = datum.amount();
              Map<String, List<String>> pins = new TreeMap<>();
              datum.outline().pins().forEach((mark, ids) -> pins.put(mark, each(ids)));
              RowFacts.Measure measure =
                  new RowFacts.Measure(
                      repeats.computeIfAbsent(amount.homes(), this::repeats),
                      // A constant in a column of its own weighs nothing.
                      amount.isConstant() ? Additivity.FLAG : amount.additivity(),
                      amount.certain(),
                      datum.span(),
                      pins,
                      unit(datum.unit().in(rows)));
              if (!measure.equals(RowFacts.Measure.PLAIN)) {
                measures.put(name, measure);
              }
            });
    RowFacts.StrataFacts strata = strata();
    RowFacts plain = projection.facts();
    return new RowFacts(
        plain.keys(),
        Stream.concat(plain.dependencies().stream(), ofHidden().stream()).toList(),
        measures,
        strata,
        true);
  }

  private RowFacts.@Nullable UnitFact unit(Denomination unit) {
    return unit.isNone()
        ? null
        : new RowFacts.UnitFact(
            unit.name(),
            unit.varies() ? each(Set.of(unit.holder())).get(0) : null,
            unit.scaled(),
            unit.clash());
  }

  private RowFacts.StrataFacts strata() {
    Strata strata = rows.strata();
    List<RowFacts.Versions> histories = new ArrayList<>();
    for (Versioning history : strata.histories) {
      List<String> starts = shown(history.starts());
      List<String> ends = shown(history.ends());
      if (!starts.isEmpty() || !ends.isEmpty()) {
        histories.add(
            new RowFacts.Versions(named(history.key()), named(history.version()), starts, ends));
      }
    }
    return new RowFacts.StrataFacts(
        histories,
        repeats(strata.counted),
        rows.mixedLevels(Set.of()).stream()
            .map(levels -> levels.marks().stream().map(this::marks).toList())
            .distinct()
            .toList(),
        shown(strata.present));
  }

  private Map<String, String> marks(Map<Integer, String> level) {
    Map<String, String> marks = new TreeMap<>();
    shown(level.keySet()).forEach(name -> marks.put(name, Levels.at(level, table.get(name).id())));
    return marks;
  }

  private List<RowFacts.Repeat> repeats(List<Home> homes) {
    return rows.repeated(homes, Set.of()).stream()
        .map(home -> new RowFacts.Repeat(named(home.ids()), home.livesAt(), home.how()))
        .toList();
  }

  /** Columns that say exactly as much as the ids, else the ids under names of their own. */
  private List<String> named(Set<Integer> ids) {
    return names.computeIfAbsent(
        ids, unused -> projection.standIn(ids, false).orElseGet(() -> each(ids)));
  }

  private List<String> each(Set<Integer> ids) {
    return ids.stream()
        .sorted()
        .map(
            id ->
                shown(Set.of(id)).stream()
                    .findFirst()
                    .orElseGet(() -> hidden.computeIfAbsent(id, unused -> HIDDEN + hidden.size())))
        .toList();
  }

  private List<String> shown(Set<Integer> ids) {
    return visible.keySet().stream().filter(name -> ids.contains(visible.get(name))).toList();
  }

  /** A hidden value may be one of a group's rows and not the group's, so no proof may use these. */
  private List<RowFacts.Dependency> ofHidden() {
    if (hidden.isEmpty()) {
      return List.of();
    }
    Map<String, Integer> all = new LinkedHashMap<>(visible);
    hidden.forEach((id, name) -> all.put(name, id));
    Projection wider = new Projection(rows, all);
    List<RowFacts.Dependency> dependencies =
        new ArrayList<>(wider.facts().uncertain().dependencies());
    // A key of columns alone says nothing of what, with a hidden value, is enough for one.
    for (List<String> group :
        names.values().stream().sorted(Comparator.comparing(Object::toString)).toList()) {
      wider
          .completing(group)
          .ifPresent(key -> dependencies.add(new RowFacts.Dependency(key, List.of(), false)));
    }
    return dependencies.stream()
        .filter(
            known ->
                Stream.concat(known.from().stream(), known.to().stream())
                    .anyMatch(hidden::containsValue))
        .distinct()
        .toList();
  }
}
