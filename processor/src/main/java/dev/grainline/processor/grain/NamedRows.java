package dev.grainline.processor.grain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Rows with named values: a relation opened for reasoning, or a result about to be summed up. */
public record NamedRows(Rows rows, Map<String, Datum> columns) {

  /** Opens a relation. Each of its columns is its own lineage. */
  public static NamedRows of(Relation relation, Rows.Ids ids) {
    Rows rows = new Rows(ids);
    Map<String, Datum> columns = new LinkedHashMap<>();
    String livesAt = relation.describeRow();
    for (Column column : relation.readableColumns()) {
      columns.put(
          column.name(),
          rows.own(
              Family.of(column.type()),
              livesAt,
              Trace.ofColumn(relation.name() + "." + column.name())));
    }
    NamedRows table = new NamedRows(rows, columns).knowing(relation.facts());
    return relation.history() ? table.asHistory(relation) : table;
  }

  /** What a version holds, it holds for its key, which has other versions too. */
  private NamedRows asHistory(Relation relation) {
    Set<Integer> key = Datum.ids(get(relation.grain()));
    Home thing = new Home(key, relation.describeRow(), Repetition.VERSION);
    rows.strata().counted.add(thing);
    rows.strata()
        .histories
        .add(
            new Versioning(
                key,
                Set.of(rows.row()),
                Set.of(get(relation.validFrom().name()).id()),
                Set.of(get(relation.validTo().name()).id())));
    Map<String, Datum> versioned = new LinkedHashMap<>(columns);
    for (Column column : relation.columns()) {
      Datum datum = get(column.name());
      versioned.put(column.name(), datum.with(datum.amount().alsoAt(List.of(thing))));
    }
    return new NamedRows(rows, versioned);
  }

  /** Adds facts about the columns, which so far are plain values of their own. */
  public NamedRows knowing(RowFacts facts) {
    Map<String, Integer> hidden = new HashMap<>();
    Function<String, Integer> id =
        name ->
            columns.containsKey(name)
                ? get(name).id()
                : hidden.computeIfAbsent(
                    name, unused -> rows.own(Family.OTHER, "", Trace.NONE).id());
    // Wide tables share one list among many columns.
    IdentityHashMap<List<String>, Set<Integer>> known = new IdentityHashMap<>();
    Function<List<String>, Set<Integer>> ids =
        names -> known.computeIfAbsent(names, unused -> names.stream().map(id).collect(toSet()));
    Function<RowFacts.Repeat, Home> home =
        repeat -> new Home(ids.apply(repeat.within()), repeat.livesAt(), repeat.how());

    facts.keys().forEach(key -> rows.determine(ids.apply(key), rows.row()));
    for (RowFacts.Dependency dependency : facts.dependencies()) {
      List<Integer> to = dependency.to().stream().map(id).toList();
      rows.determine(
          ids.apply(dependency.from()),
          to.isEmpty() ? List.of(rows.row()) : to,
          dependency.certain());
    }
    Strata strata = rows.strata();
    facts.strata().counted().forEach(repeat -> strata.counted.add(home.apply(repeat)));
    strata.present.addAll(ids.apply(facts.strata().present()));
    for (RowFacts.Versions versions : facts.strata().histories()) {
      strata.histories.add(
          new Versioning(
              ids.apply(versions.key()),
              ids.apply(versions.version()),
              ids.apply(versions.starts()),
              ids.apply(versions.ends())));
    }
    for (List<Map<String, String>> levels : facts.strata().subtotals()) {
      strata.add(
          new Levels(
              levels.stream()
                  .map(level -> level.keySet().stream().collect(toMap(id, level::get)))
                  .toList()));
    }

    Map<String, Datum> measured = new LinkedHashMap<>(columns);
    facts
        .measures()
        .forEach(
            (name, measure) -> {
              Datum datum = get(name);
              List<Home> homes = measure.repeats().stream().map(home).toList();
              // A copy of something else is nothing of its own.
              List<Home> own =
                  homes.stream().anyMatch(each -> each.how() == Repetition.COPY)
                      ? List.of()
                      : datum.amount().homes();
              RowFacts.UnitFact unit = measure.unit();
              Map<String, Set<Integer>> pins = new HashMap<>();
              measure.pins().forEach((mark, pinned) -> pins.put(mark, ids.apply(pinned)));
              measured.put(
                  name,
                  datum
                      .with(new Amount(homes, measure.additivity(), measure.certain()).alsoAt(own))
                      .with(measure.span())
                      .with(datum.outline().withPins(pins))
                      .with(
                          unit == null
                              ? Denomination.NONE
                              : new Denomination(
                                  unit.name(),
                                  unit.holder() == null ? -1 : id.apply(unit.holder()),
                                  unit.scaled(),
                                  unit.clash())));
            });
    return new NamedRows(rows, measured);
  }

  public Datum get(String name) {
    return requireNonNull(columns.get(name), name);
  }

  public List<Datum> get(Collection<String> names) {
    return names.stream().map(this::get).toList();
  }

  /** Restates what is known in terms of the columns. It may say less, never more. */
  public RowFacts facts() {
    return new Summary(this).facts();
  }
}
