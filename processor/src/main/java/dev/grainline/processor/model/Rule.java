package dev.grainline.processor.model;

import dev.grainline.OnFail;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Origin;
import java.util.List;
import java.util.Optional;

/**
 * Something that must hold for a model's rows.
 *
 * @param name unique within the model: {@code amount_min}
 */
public record Rule(String name, Claim claim, OnFail onFail, Origin origin) {

  /** The tables that the rule reads, other than through {@code @this_model}. */
  public List<TableName> tables() {
    if (claim instanceof Claim.Refers refers) {
      return List.of(refers.link().target().name());
    }
    return sql().map(UserSql::tables).orElse(List.of());
  }

  public Optional<UserSql> sql() {
    return Optional.ofNullable(
        claim instanceof Claim.Holds holds
            ? holds.predicate()
            : claim instanceof Claim.FindsNothing audit ? audit.query() : null);
  }
}
