package dev.grainline.processor.runner;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which models a simulation builds.
 *
 * @param given the tables whose rows come from the test, and which are therefore not built
 */
public record Needs(Warehouse warehouse, ModelGraph graph, Set<TableName> given) {

  public static boolean isInput(Model model) {
    return model.relation().isForeign()
        || model.body() instanceof Body.FileRead
        || model.body() instanceof Body.SeedFile;
  }

  /** The inputs that are given, and the models whose rows come from what is given. */
  public List<Model> fed() {
    Set<TableName> fed = new HashSet<>(given);
    List<Model> models = new ArrayList<>();
    for (Model model : inOrder(warehouse.models())) {
      if (given.contains(model.name()) || isFed(model, fed)) {
        fed.addAll(List.of(model.name(), Companion.REJECTED.of(model.home())));
        models.add(model);
      }
    }
    return models;
  }

  /**
   * A mapping has the rows of its inputs, whatever it joins; a query may have those of any table.
   */
  private boolean isFed(Model model, Set<TableName> fed) {
    if (model.body() instanceof Body.Mapping mapping) {
      return mapping.branches().stream().anyMatch(branch -> fed.contains(branch.input().name()));
    }
    List<TableName> reads =
        model.reads().stream()
            .filter(
                table ->
                    !table.equals(model.name())
                        && graph
                            .model(table)
                            .filter(read -> read.body() instanceof Body.Calendar)
                            .isEmpty())
            .toList();
    return !reads.isEmpty() && fed.containsAll(reads);
  }

  /** The models with all that they wait for, each after those. */
  public List<Model> inOrder(Collection<Model> wanted) {
    return graph.inOrder(wanted, this::awaited);
  }

  Stream<TableName> awaited(Model model) {
    return isStandIn(model)
        ? Stream.empty()
        : Stream.concat(
            model.reads().stream(),
            model.rules().stream()
                .filter(rule -> !graph.runsAfterwards(model, rule))
                .flatMap(rule -> rule.tables().stream()));
  }

  /** A model whose rows are given stands for itself, and is neither built nor audited. */
  boolean isStandIn(Model model) {
    return given.contains(model.name()) && !isInput(model);
  }
}
