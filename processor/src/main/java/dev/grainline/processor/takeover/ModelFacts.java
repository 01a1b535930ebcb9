package dev.grainline.processor.takeover;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a record must say to stand for a model. Names are those of columns.
 *
 * @param key on which it is merged; empty if it is not
 * @param tracked null unless versions open when these change
 * @param properties those that no annotation sets, as SQLMesh reads them
 * @param misread the columns whose type SQLMesh infers otherwise than the table has it
 * @param queries the ways to give its rows, the best first
 * @param groups whether its query does
 */
record ModelFacts(
    List<String> key,
    @Nullable String timeColumn,
    int lookback,
    int batchSize,
    @Nullable String validFrom,
    @Nullable String validTo,
    @Nullable String updatedAt,
    @Nullable String observedAt,
    @Nullable List<String> tracked,
    boolean closeDeleted,
    Map<String, String> properties,
    List<String> misread,
    String cron,
    @Nullable String start,
    @Nullable String end,
    @Nullable String owner,
    List<String> tags,
    List<SurveyedRule> rules,
    List<String> before,
    List<String> after,
    @Nullable SeedFacts seed,
    List<QueryText> queries,
    @Nullable Renaming mapping,
    boolean groups) {

  /**
   * A query.
   *
   * @param note what it loses
   * @param variables those that it keeps, with their values
   * @param fixed those whose values are written into it
   */
  record QueryText(
      String sql,
      boolean checked,
      @Nullable String note,
      @Nullable Map<String, String> variables,
      @Nullable List<String> fixed) {}

  /** A query that only renames and casts; with no columns, one that selects them all. */
  record Renaming(List<String> input, Map<String, Renamed> columns) {}

  /** A column of the input, and the SQL of its cast. */
  record Renamed(String column, @Nullable String cast) {}

  /** A seed's file, and for each column the texts that SQLMesh read as NULL. */
  record SeedFacts(String path, Map<String, List<String>> nulls) {}

  /** What an audit says. Its SQL is a predicate, unless its form is a query. */
  record SurveyedRule(
      String name,
      boolean blocking,
      RuleForm form,
      @Nullable List<String> columns,
      @Nullable List<String> values,
      @Nullable String min,
      @Nullable String max,
      @Nullable String sql) {}

  enum RuleForm {
    NOT_NULL,
    UNIQUE,
    ONE_OF,
    RANGE,
    LENGTH,
    CHECK,
    QUERY
  }
}
