package dev.grainline.internal.sqltree;

import static dev.grainline.internal.sqltree.Exprs.name;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A query that grows step by step; each finished step becomes a CTE. */
public final class Pipeline {
  private final List<Select.Cte> steps = new ArrayList<>();
  private Select current;
  private String alias = "";

  public Pipeline(Select first) {
    this.current = first;
  }

  public Select current() {
    return current;
  }

  /** The name of the last finished step. */
  public String alias() {
    return alias;
  }

  public void set(Select query) {
    current = query;
  }

  /** Adds a step for later ones to read, and gives its name. */
  public String define(String stepName, Select query) {
    if (steps.stream().anyMatch(step -> step.name().equals(stepName))) {
      return define(stepName + "_", query);
    }
    steps.add(new Select.Cte(stepName, query));
    return stepName;
  }

  /** Finishes the current step, and starts one that passes on all its columns. */
  public void finish(String stepName) {
    alias = define(stepName, current);
    current =
        Select.of(
            current.items().stream()
                .map(item -> new Select.Item(name(alias, item.name()), item.name()))
                .toList(),
            new Select.Aliased(name(alias), alias));
  }

  /** Makes sure that the current step's columns are plain names of a finished one. */
  public void settle(String stepName) {
    boolean plain =
        current.union().isEmpty()
            && current.groupBy().isEmpty()
            && current.items().stream()
                .allMatch(item -> item.value().equals(name(alias, item.name())));
    if (!plain) {
      finish(stepName);
    }
  }

  public Expr get(String column) {
    return current.items().stream()
        .filter(item -> item.name().equals(column))
        .findFirst()
        .orElseThrow()
        .value();
  }

  public boolean has(String column) {
    return current.items().stream().anyMatch(item -> item.name().equals(column));
  }

  public void add(Expr value, String column) {
    current =
        current.selecting(
            Stream.concat(current.items().stream(), Stream.of(new Select.Item(value, column)))
                .toList());
  }

  public void where(Expr condition) {
    current = current.where(List.of(condition));
  }

  public Select build(List<Select.Item> items) {
    return current.selecting(items).with(steps);
  }
}
