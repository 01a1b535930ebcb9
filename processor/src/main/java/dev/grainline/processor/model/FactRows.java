package dev.grainline.processor.model;

import java.util.Map;
import java.util.stream.Stream;

/**
 * What the metrics of one record read, before it becomes SQL.
 *
 * @param rows with every join that a metric or a dimension needs
 * @param dimensions by path
 * @param measures by the name of their metric
 */
public record FactRows(
    Branch rows, Map<String, Derivation> dimensions, Map<String, Aggregation> measures) {
  public Stream<UserSql> userSql() {
    return Stream.concat(rows.userSql(), measures.values().stream().flatMap(Aggregation::userSql));
  }
}
