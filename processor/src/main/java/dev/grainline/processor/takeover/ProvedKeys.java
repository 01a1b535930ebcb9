package dev.grainline.processor.takeover;

import dev.grainline.OnFail;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Picks a grain among the keys that the prover has found. */
final class ProvedKeys {
  private ProvedKeys() {}

  /** The shortest whose audits are sure to pass. An empty one is that of a grand total. */
  static Optional<List<String>> of(Model model) {
    Relation relation = model.relation();
    List<String> fit =
        relation.columns().stream()
            .filter(column -> column.type().canBeKey())
            .map(Column::name)
            // Only a group may be NULL.
            .filter(
                name ->
                    model.body().aggregates()
                        || relation.facts().strata().present().contains(name)
                        || model.rules().stream()
                            .anyMatch(
                                rule ->
                                    rule.onFail() == OnFail.BLOCK
                                        && rule.claim().equals(new Claim.Present(name))))
            .toList();
    return relation.facts().keys().stream()
        .filter(
            key ->
                fit.containsAll(key) && (!key.isEmpty() || model.body() instanceof Body.FreeQuery))
        .min(Comparator.comparingInt(List::size));
  }
}
