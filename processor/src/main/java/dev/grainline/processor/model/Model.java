package dev.grainline.processor.model;

import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Origin;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record of this compilation, resolved.
 *
 * @param home the name that the tables built beside it start from; its own, unless it is a source
 * @param reads the tables that its rows are computed from
 * @param lineage for each column, the {@code schema.table.column}s that it is computed from
 * @param grainProved whether the grain follows from those of its inputs
 * @param whyNoGrain the reason that {@code @NoGrain} gives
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
    @Nullable String whyNoGrain,
    Origin origin,
    Map<String, Origin> columnOrigins) {

  public TableName name() {
    return relation.name();
  }

  /** The columns that identify a row of one load. */
  public List<String> loadKey() {
    return Stream.concat(relation.grain().stream(), kind.snapshotTime().stream()).toList();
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
        whyNoGrain,
        origin,
        columnOrigins);
  }

  /** All the SQL that the user wrote for its rows and rules. */
  public List<UserSql> userSql() {
    return Stream.concat(body.userSql(), rules.stream().flatMap(rule -> rule.sql().stream()))
        .toList();
  }

  /** That which decides what rows it has. */
  public Stream<UserSql> querySql() {
    return Stream.concat(
        body.userSql(), quarantineRules().stream().flatMap(rule -> rule.sql().stream()));
  }

  public List<Rule> quarantineRules() {
    return rules.stream().filter(rule -> rule.onFail() == OnFail.QUARANTINE).toList();
  }

  public boolean quarantines() {
    return !quarantineRules().isEmpty()
        || (body instanceof Body.Mapping mapping && mapping.onBadValue() == OnBadValue.QUARANTINE);
  }
}
