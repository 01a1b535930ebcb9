package dev.grainline.processor.model;

import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.processor.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * A record of this compilation, resolved.
 *
 * @param home the name that the tables built beside it start from; its own, unless it is a source
 * @param reads the tables that its rows are computed from
 * @param lineage for each column, the {@code schema.table.column}s that it is computed from
 * @param grainProved whether the grain follows from those of its inputs
 */
public record Model(
    Relation relation,
    TableName home,
    String description,
    Body body,
    Kind kind,
    List<Rule> rules,
    Options options,
    List<TableName> reads,
    Map<String, SortedSet<String>> lineage,
    boolean grainProved,
    Origin origin,
    Map<String, Origin> columnOrigins) {

  public TableName name() {
    return relation.name();
  }

  public Origin originOf(String column) {
    return columnOrigins.getOrDefault(column, origin);
  }

  public Model withRules(List<Rule> all) {
    return new Model(
        relation,
        home,
        description,
        body,
        kind,
        List.copyOf(all),
        options,
        reads,
        lineage,
        grainProved,
        origin,
        columnOrigins);
  }

  /** SQLMesh's name for how the table is made. */
  public String kindName() {
    if (relation.isForeign()) {
      return relation.owner().name();
    }
    if (kind instanceof Kind.History history) {
      return history.updatedAt() == null ? "SCD_TYPE_2_BY_COLUMN" : "SCD_TYPE_2_BY_TIME";
    }
    if (kind instanceof Kind.Full) {
      return body instanceof Body.SeedFile seed && seed.isPlainText() ? "SEED" : "FULL";
    }
    return kind instanceof Kind.ByKey
        ? "INCREMENTAL_BY_UNIQUE_KEY"
        : kind instanceof Kind.ByTime ? "INCREMENTAL_BY_TIME_RANGE" : "VIEW";
  }

  /** All the SQL that the user wrote for its rows and rules. */
  public List<UserSql> userSql() {
    List<UserSql> all = new ArrayList<>();
    if (body instanceof Body.FreeQuery query) {
      all.add(query.sql());
    } else if (body instanceof Body.Mapping mapping) {
      mapping.branches().stream().map(Branch::where).filter(Objects::nonNull).forEach(all::add);
      Optional.ofNullable(mapping.dedupe()).map(Body.Winner::where).ifPresent(all::add);
      mapping.fields().stream()
          .flatMap(
              field ->
                  field instanceof Field.Mapped mapped
                      ? mapped.derivations().stream()
                      : field instanceof Field.Aggregated custom
                          ? Stream.of(custom.derivation())
                          : Stream.empty())
          .map(Derivation::value)
          .filter(Value.Expression.class::isInstance)
          .forEach(value -> all.add(((Value.Expression) value).sql()));
    }
    rules.forEach(rule -> rule.sql().ifPresent(all::add));
    return all;
  }

  public List<Rule> quarantineRules() {
    return rules.stream().filter(rule -> rule.onFail() == OnFail.QUARANTINE).toList();
  }

  public boolean quarantines() {
    return !quarantineRules().isEmpty()
        || (body instanceof Body.Mapping mapping && mapping.onBadValue() == OnBadValue.QUARANTINE);
  }
}
