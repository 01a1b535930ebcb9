package dev.grainline.processor.model;

import static java.util.Objects.requireNonNull;

import dev.grainline.OnFail;
import dev.grainline.internal.names.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which models wait for which. */
public final class ModelGraph {
  private final Map<TableName, Model> byName = new HashMap<>();

  /**
   * The records that may lie on a cycle. In most projects there are none, and nothing to search.
   */
  private final Set<String> entangled;

  public ModelGraph(List<Model> models) {
    for (Model model : models) {
      byName.put(model.name(), model);
      byName.put(Companion.REJECTED.of(model.home()), model);
    }
    Map<String, List<String>> awaits = new HashMap<>();
    Map<String, List<String>> awaitedBy = new HashMap<>();
    for (Model model : models) {
      for (TableName table : waitsFor(model, any -> true)) {
        Model other = byName.get(table);
        if (other != null) {
          awaits.computeIfAbsent(record(model), unused -> new ArrayList<>()).add(record(other));
          awaitedBy.computeIfAbsent(record(other), unused -> new ArrayList<>()).add(record(model));
        }
      }
    }
    entangled = neverFree(awaits, awaitedBy);
    entangled.retainAll(neverFree(awaitedBy, awaits));
  }

  /** The model that builds the table, which may be its quarantine. */
  public Optional<Model> model(TableName table) {
    return Optional.ofNullable(byName.get(table));
  }

  /** What is left when those with no edge are taken away, again and again. */
  private static Set<String> neverFree(
      Map<String, List<String>> edges, Map<String, List<String>> reversed) {
    Map<String, Integer> left = new HashMap<>();
    edges.forEach((record, targets) -> left.put(record, targets.size()));
    Deque<String> free =
        new ArrayDeque<>(
            reversed.keySet().stream().filter(record -> !left.containsKey(record)).toList());
    while (!free.isEmpty()) {
      for (String record : reversed.getOrDefault(free.remove(), List.of())) {
        if (left.merge(record, -1, Integer::sum) == 0) {
          left.remove(record);
          free.add(record);
        }
      }
    }
    return new HashSet<>(left.keySet());
  }

  /** Whether the rule reads a table that is built from the model, and so can only run later. */
  public boolean readsDownstream(Model model, Rule rule) {
    return entangled.contains(record(model))
        && !mustWait(rule)
        && rule.tables().stream()
            .anyMatch(
                table ->
                    !table.equals(model.name()) && !wayBack(table, model, any -> true).isEmpty());
  }

  /** Whether the rule is a source's, and reads nothing that is built from that source. */
  public boolean precedesReaders(Model model, Rule rule) {
    List<Model> read = rule.tables().stream().map(byName::get).filter(Objects::nonNull).toList();
    return model.relation().isForeign() && !upstreamOf(read).contains(model.name());
  }

  /** Whether the rule is of no use unless its tables are built before the model. */
  public static boolean mustWait(Rule rule) {
    return rule.onFail() == OnFail.QUARANTINE
        || (rule.claim() instanceof Claim.Refers && rule.onFail() == OnFail.BLOCK);
  }

  /**
   * For a table that the model waits for, a shortest chain of waiting back to the model, ends
   * included; empty if there is none.
   */
  public List<Model> wayBack(TableName from, Model to, Predicate<Rule> followed) {
    Map<String, Model> reachedFrom = new HashMap<>();
    Deque<Model> queue = new ArrayDeque<>();
    Model first = byName.get(from);
    if (first != null && entangled.contains(record(to))) {
      queue.add(first);
      reachedFrom.put(record(first), first);
    }
    while (!queue.isEmpty()) {
      Model model = queue.remove();
      if (model.name().equals(to.name())) {
        return chain(model, reachedFrom);
      }
      for (TableName table : waitsFor(model, followed)) {
        Model next = byName.get(table);
        if (next != null
            && entangled.contains(record(next))
            && reachedFrom.putIfAbsent(record(next), model) == null) {
          queue.add(next);
        }
      }
    }
    return List.of();
  }

  /** The models with all that they need, each after those. */
  public List<Model> inOrder(Collection<Model> wanted, Function<Model, Stream<TableName>> needs) {
    Map<TableName, Model> ordered = new LinkedHashMap<>();
    Set<TableName> seen = new HashSet<>();
    Deque<Model> open = new ArrayDeque<>(wanted);
    while (!open.isEmpty()) {
      Model model = open.peek();
      seen.add(model.name());
      needs
          .apply(model)
          .flatMap(table -> model(table).stream())
          .filter(other -> !seen.contains(other.name()))
          .findFirst()
          .ifPresentOrElse(open::push, () -> ordered.putIfAbsent(model.name(), open.pop()));
    }
    return List.copyOf(ordered.values());
  }

  /** Whether the rule can be tested only after models that are built from its own. */
  public boolean runsAfterwards(Model model, Rule rule) {
    return model.relation().isForeign()
        ? !precedesReaders(model, rule)
        : readsDownstream(model, rule);
  }

  /** The tables that the models wait for, directly or not. */
  public Set<TableName> upstreamOf(List<Model> models) {
    Set<TableName> found = new HashSet<>();
    Deque<Model> queue = new ArrayDeque<>(models);
    while (!queue.isEmpty()) {
      Model model = queue.remove();
      for (TableName table : waitsFor(model, rule -> !readsDownstream(model, rule))) {
        Model next = byName.get(table);
        if (found.add(table) && next != null) {
          queue.add(next);
        }
      }
    }
    return found;
  }

  private static List<TableName> waitsFor(Model model, Predicate<Rule> followed) {
    if (model.relation().isForeign()) {
      return List.of();
    }
    List<TableName> tables = new ArrayList<>(model.reads());
    model.rules().stream().filter(followed).forEach(rule -> tables.addAll(rule.tables()));
    return tables;
  }

  private static List<Model> chain(Model last, Map<String, Model> reachedFrom) {
    Deque<Model> chain = new ArrayDeque<>(List.of(last));
    while (true) {
      Model before = requireNonNull(reachedFrom.get(record(chain.getFirst())));
      if (before.name().equals(chain.getFirst().name())) {
        return List.copyOf(chain);
      }
      chain.addFirst(before);
    }
  }

  private static String record(Model model) {
    return model.relation().record();
  }
}
