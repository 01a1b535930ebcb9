package dev.grainline.processor.check;


import dev.grainline.Dialect;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;

/** Runs every rule. */
public final class Checks {
  private Checks() {}

  public static void run(Warehouse warehouse, Findings findings) {
    ModelGraph graph = new ModelGraph(warehouse.models());
    TableNames.check(warehouse, graph, findings);
    LayerRules.check(warehouse, findings);
    RuleCycles.check(warehouse, graph, findings);
    if (warehouse.settings().dialect() == Dialect.POSTGRES) {
      StackedViews.check(warehouse, graph, findings);
    }
    for (Model model : warehouse.models()) {
      ReservedColumns.check(model, findings);
      MisreadColumns.check(model, warehouse.settings().dialect(), findings);
      if (warehouse.settings().dialect() == Dialect.POSTGRES) {
        NameLengths.check(model, graph, findings);
      }
    }
  }
}
