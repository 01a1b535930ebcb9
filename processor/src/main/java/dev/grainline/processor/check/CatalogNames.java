package dev.grainline.processor.check;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.Map;

/** The files of a model are named after its schema and table, whatever its catalog. */
final class CatalogNames {
  private CatalogNames() {}

  static void check(Warehouse warehouse, Findings findings) {
    Map<TableName, Model> taken = new HashMap<>();
    for (Model model : warehouse.models()) {
      Model first =
          model.relation().isForeign()
              ? null
              : taken.putIfAbsent(model.name().withoutCatalog(), model);
      if (first != null && !first.name().equals(model.name())) {
        findings.add(
            Problem.NAME_COLLISION,
            model.origin(),
            "schema and table",
            model.name().withoutCatalog(),
            first.relation().record() + " in another catalog",
            "Rename one.");
      }
    }
  }
}
