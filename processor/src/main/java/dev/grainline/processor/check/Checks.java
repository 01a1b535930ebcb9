package dev.grainline.processor.check;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;

/** Runs every rule. */
public final class Checks {
  private Checks() {}

  public static void run(Warehouse warehouse, Findings findings) {
    ModelGraph graph = warehouse.graph();
    LayerRules.check(warehouse, findings);
    CatalogNames.check(warehouse, findings);
    RuleCycles.check(warehouse, graph, findings);
    warehouse.models().forEach(model -> ReservedColumns.check(model, findings));
  }
}
