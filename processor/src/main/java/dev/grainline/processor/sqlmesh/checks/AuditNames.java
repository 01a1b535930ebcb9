package dev.grainline.processor.sqlmesh.checks;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.AuditName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** SQLMesh keeps all audits of a project under one set of names. */
final class AuditNames {
  private AuditNames() {}

  static void check(Warehouse warehouse, Findings findings) {
    Map<String, Rule> taken = new HashMap<>();
    Set<String> tables = new HashSet<>();
    for (Model model : warehouse.models()) {
      // Colliding tables or columns have colliding audits, and an error of their own.
      boolean distinctColumns =
          model.relation().columns().stream()
                  .map(column -> column.name().toLowerCase(Locale.ROOT))
                  .distinct()
                  .count()
              == model.relation().columns().size();
      if (!distinctColumns
          || (!tables.add(
                  (model.relation().isForeign() ? model.name() : model.name().withoutCatalog())
                      .key())
              && model.relation().owner() != Relation.Owner.MANAGED)) {
        continue;
      }
      for (Rule rule : model.rules()) {
        boolean builtIn =
            (rule.claim() instanceof Claim.Present || rule.claim() instanceof Claim.Among)
                && !model.relation().isForeign();
        String name = AuditName.of(model, rule).global();
        Rule first = builtIn ? null : taken.putIfAbsent(name, rule);
        if (first != null) {
          findings.add(
              Problem.NAME_COLLISION,
              rule.origin(),
              "audit name",
              name,
              "a rule of " + first.origin().subject(),
              "Rename the check, the column or the model.");
        }
      }
    }
  }
}
