package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import dev.grainline.OnFail;
import dev.grainline.processor.run.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of one model, each with a fate that lets the run pass. */
final class Rules {
  private final Body body;
  private final Map<Rule, OnFail> fates = new LinkedHashMap<>();

  Rules(Dice dice, Body body, Storage storage, List<Link> links, Engine engine) {
    this.body = body;
    List<Rule> rules = new ArrayList<>(links.stream().map(Rule::of).toList());
    if (dice.oneIn(6)) {
      rules.add(
          Rule.check("sound", Formula.predicate(dice, body.columns(), body.allRows(), engine)));
    }
    // SQLMesh counts the rows of several not-null rules as one audit, so one rule is the limit.
    Field field = dice.pick(body.fields());
    if (dice.oneIn(2) && field.isPlain() && field.outputs().get(0).fallback() == null) {
      rules.add(Rule.about(dice, field.column(), body.allRows()));
    }
    for (Rule rule : rules) {
      boolean holds =
          IntStream.range(0, body.loads().size())
              .allMatch(
                  load ->
                      body.loads().get(load).stream()
                          .noneMatch(row -> rule.breaks().test(row, load)));
      boolean mayWarn = !rule.name().endsWith("_not_null") || mayBeNull(field.column(), storage);
      fates.put(
          rule,
          holds && !dice.oneIn(4)
              ? OnFail.BLOCK
              : mayWarn && dice.oneIn(2) ? OnFail.WARN : OnFail.QUARANTINE);
    }
  }

  private boolean mayBeNull(Column column, Storage storage) {
    return !body.grain().contains(column)
        && !(storage instanceof History history && column.equals(history.updatedAt()));
  }

  /** The annotations of a component, or with an empty name those of the record. */
  String annotations(String component) {
    return fates.entrySet().stream()
        .filter(entry -> entry.getKey().on().equals(component))
        .map(entry -> entry.getKey().opening() + "onFail = OnFail." + entry.getValue() + ") ")
        .collect(joining());
  }

  boolean quarantine() {
    return fates.containsValue(OnFail.QUARANTINE);
  }

  List<Row> kept(int load) {
    return body.loads().get(load).stream().filter(row -> failed(row, load).isEmpty()).toList();
  }

  List<Row> rejected(int load) {
    return body.loads().get(load).stream().filter(row -> !failed(row, load).isEmpty()).toList();
  }

  int warnings(List<Row> rows, int load) {
    return (int) rows.stream().flatMap(row -> broken(OnFail.WARN, row, load)).count();
  }

  /** Why a row goes to the quarantine. */
  List<String> failed(Row row, int load) {
    return Stream.concat(
            body.columns().stream()
                .filter(column -> row.get(Body.bad(column)) != null)
                .map(column -> column.name() + "_bad_value"),
            broken(OnFail.QUARANTINE, row, load))
        .toList();
  }

  private Stream<String> broken(OnFail fate, Row row, int load) {
    return fates.keySet().stream()
        .filter(rule -> fates.get(rule) == fate && rule.breaks().test(row, load))
        .map(Rule::name);
  }
}
