package dev.grainline.processor.check;

import dev.grainline.OnFail;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.Warehouse;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A blocking reference or a quarantine waits for its target, which must not wait for it in turn.
 */
final class RuleCycles {
  private RuleCycles() {}

  static void check(Warehouse warehouse, Findings findings) {
    ModelGraph graph = warehouse.graph();
    Set<Set<String>> reported = new HashSet<>();
    for (Model model : warehouse.models()) {
      for (Rule rule : model.rules()) {
        if (model.relation().isForeign() || !ModelGraph.mustWait(rule)) {
          continue;
        }
        for (TableName table : rule.tables()) {
          boolean itself = table.equals(model.name());
          List<String> cycle =
              itself && rule.onFail() != OnFail.QUARANTINE
                  ? List.of()
                  : graph.wayBack(table, model, ModelGraph::mustWait).stream()
                      .map(step -> step.relation().simpleName())
                      .toList();
          if (!cycle.isEmpty() && reported.add(Set.copyOf(cycle))) {
            findings.add(
                Problem.CYCLE,
                rule.origin(),
                model.relation().simpleName() + " -> " + String.join(" -> ", cycle),
                itself ? "Use BLOCK or WARN here." : "Let one reference say onFail = OnFail.WARN.");
          }
        }
      }
    }
  }
}
