package dev.grainline.processor.uses;

import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Who uses what, in a whole project. */
public final class UseGraph {
  private final TableIndex tables;
  private final Map<Spot, Set<Intake>> intakes;

  /** For each spot, those that use it, and how. */
  private final Map<Spot, Map<Spot, List<Intake>>> users = new HashMap<>();

  public UseGraph(Warehouse warehouse) {
    tables = new TableIndex(warehouse);
    Ledger ledger = new Ledger();
    MetricUses metrics = new MetricUses(warehouse, tables);
    warehouse
        .models()
        .forEach(
            model ->
                ledger.intakes.putAll(new ModelUses(model, tables, metrics).entries().intakes));
    metrics.enter(ledger);
    intakes = ledger.intakes;
    intakes.values().removeIf(Set::isEmpty);
    intakes.forEach(
        (user, taken) ->
            taken.forEach(
                intake ->
                    users
                        .computeIfAbsent(intake.spot(), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(user, unused -> new ArrayList<>())
                        .add(intake)));
  }

  public TableIndex tables() {
    return tables;
  }

  /** Every spot that uses something, and what it uses. */
  public Map<Spot, Set<Intake>> intakes() {
    return Collections.unmodifiableMap(intakes);
  }

  /**
   * All that uses the spot through any number of steps, the nearest first.
   *
   * @param field of a column of JSON, the one path that goes; empty if all of it does
   */
  public List<Consequence> consequences(Spot gone, String field) {
    Predicate<Intake> touched =
        intake -> !intake.spot().equals(gone) || overlap(intake.field(), field);
    Set<Spot> certain =
        reach(gone, touched.and(Intake::certain)).stream()
            .map(Consequence::spot)
            .collect(Collectors.toSet());
    return reach(gone, touched).stream()
        .map(
            found ->
                new Consequence(
                    found.spot(), found.steps(), found.through(), certain.contains(found.spot())))
        .toList();
  }

  private List<Consequence> reach(Spot start, Predicate<Intake> followed) {
    Set<Spot> seen = new HashSet<>(Set.of(start));
    List<Consequence> found = new ArrayList<>(List.of(new Consequence(start, 0, List.of(), true)));
    for (int next = 0; next < found.size(); next++) {
      Consequence from = found.get(next);
      users
          .getOrDefault(from.spot(), Map.of())
          .forEach(
              (user, ways) -> {
                List<Intake> through = ways.stream().filter(followed).toList();
                if (!through.isEmpty() && seen.add(user)) {
                  found.add(new Consequence(user, from.steps() + 1, through, true));
                }
              });
    }
    return found.subList(1, found.size());
  }

  private static boolean overlap(String one, String other) {
    return one.isEmpty()
        || other.isEmpty()
        || (one + ".").startsWith(other + ".")
        || (other + ".").startsWith(one + ".");
  }
}
