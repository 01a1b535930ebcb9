package dev.grainline.processor.sqlmesh.checks;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.Companions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** No two records, here or upstream, claim one table. */
final class TableNames {
  private TableNames() {}

  static void check(Warehouse warehouse, ModelGraph graph, Findings findings) {
    Map<String, String> owners = new HashMap<>();
    warehouse.upstreamTables().forEach(table -> owners.put(table.name().key(), table.owner()));
    for (Model model : warehouse.models()) {
      for (TableName table : Companions.ownedBy(model, graph).map(OwnedTable::name).toList()) {
        String first = owners.putIfAbsent(table.key(), model.relation().record());
        if (first != null) {
          findings.add(
              Problem.NAME_COLLISION,
              model.origin(),
              "table",
              table,
              first,
              model.relation().isForeign()
                  ? "Use that record, or say managed = true here."
                  : model.body() instanceof Body.Calendar
                      ? "Rename the record, after which the table is named."
                      : "Rename one with name = \"...\".");
          break;
        }
      }
    }
    Set<String> built =
        warehouse.models().stream()
            .filter(model -> !model.relation().isForeign())
            .map(model -> model.name().key())
            .collect(toSet());
    warehouse.models().stream()
        .filter(
            model ->
                model.relation().owner() == Relation.Owner.MANAGED
                    && built.contains(model.name().key()))
        .forEach(
            model ->
                findings.add(
                    Problem.NAME_COLLISION,
                    model.origin(),
                    "table",
                    model.name(),
                    String.valueOf(owners.get(model.name().key())),
                    "Use that record, and delete this one."));
  }
}
