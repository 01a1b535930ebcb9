package dev.grainline.processor.model;

import java.util.Set;
import java.util.HashSet;
import static java.util.Objects.requireNonNull;

import dev.grainline.OnFail;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Which models wait for which. */
public final class ModelGraph {
  private final Map<TableName, Model> byName = new HashMap<>();

  public ModelGraph(List<Model> models) {
    for (Model model : models) {
      byName.put(model.name(), model);
      byName.put(Companion.REJECTED.of(model.home()), model);
    }
  }

  /**
   * Whether the rule needs a model of its own to run on. A table named in an audit must be a
   * dependency of the audited model; SQLMesh gives a source none, and allows no cycle.
   */
  public boolean runsApart(Model model, Rule rule) {
    List<TableName> others =
        rule.tables().stream().filter(table -> !table.equals(model.name())).toList();
    return switch (model.relation().owner()) {
      case MANAGED -> true;
      case EXTERNAL -> !others.isEmpty();
      case GRAINLINE ->
          !mustWait(rule)
              && others.stream().anyMatch(table -> !path(table, model, any -> true).isEmpty());
    };
  }

  /** Whether the rule is of no use unless its tables are built before the model. */
  public static boolean mustWait(Rule rule) {
    return rule.onFail() == OnFail.QUARANTINE
        || (rule.claim() instanceof Claim.Refers && rule.onFail() == OnFail.BLOCK);
  }

  /** A shortest chain of waiting from a table to a model, ends included; empty if there is none. */
  public List<Model> path(TableName from, Model to, Predicate<Rule> followed) {
    Map<String, Model> reachedFrom = new HashMap<>();
    Deque<Model> queue = new ArrayDeque<>();
    Model first = byName.get(from);
    if (first != null) {
      queue.add(first);
      reachedFrom.put(first.relation().record(), first);
    }
    while (!queue.isEmpty()) {
      Model model = queue.remove();
      if (model.name().equals(to.name())) {
        return chain(model, reachedFrom);
      }
      for (TableName table : waitsFor(model, followed)) {
        Model next = byName.get(table);
        if (next != null && reachedFrom.putIfAbsent(next.relation().record(), model) == null) {
          queue.add(next);
        }
      }
    }
    return List.of();
  }

  /** The tables that the models wait for, directly or not. */
  public Set<TableName> upstreamOf(List<Model> models) {
    Set<TableName> found = new HashSet<>();
    Deque<Model> queue = new ArrayDeque<>(models);
    while (!queue.isEmpty()) {
      Model model = queue.remove();
      for (TableName table : waitsFor(model, rule -> !runsApart(model, rule))) {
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
      Model before = requireNonNull(reachedFrom.get(chain.getFirst().relation().record()));
      if (before.name().equals(chain.getFirst().name())) {
        return List.copyOf(chain);
      }
      chain.addFirst(before);
    }
  }
}
