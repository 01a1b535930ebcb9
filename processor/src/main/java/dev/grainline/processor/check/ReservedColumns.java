package dev.grainline.processor.check;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;

/** No column has a name that the quarantine table adds. */
final class ReservedColumns {
  private ReservedColumns() {}

  static void check(Model model, Findings findings) {
    if (model.quarantines()
        && model.relation().columns().stream()
            .map(Column::name)
            .anyMatch(Companion.FAILED_RULES::equals)) {
      findings.add(
          Problem.NAME_COLLISION,
          model.originOf(Companion.FAILED_RULES),
          "column name",
          Companion.FAILED_RULES,
          "the quarantine table",
          "Rename it with @Column.");
    }
  }
}
