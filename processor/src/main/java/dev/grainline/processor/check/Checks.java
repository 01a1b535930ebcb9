package dev.grainline.processor.check;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.Warehouse;

/** Runs every rule. */
public final class Checks {
  private Checks() {}

  public static void run(Warehouse warehouse, Findings findings) {
    LayerRules.check(warehouse, findings);
    CatalogNames.check(warehouse, findings);
    RuleCycles.check(warehouse, findings);
    SourceCycles.check(warehouse, findings);
    warehouse.models().forEach(model -> ReservedColumns.check(model, findings));
  }
}
