package dev.grainline.processor.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog's scripts read, as JSON. Every string is plain text.
 *
 * @param spots all that uses or is used, in the order in which answers list them
 */
record Contents(
    String project,
    String dialect,
    List<ListedTable> tables,
    List<ListedMetric> metrics,
    Map<String, List<String>> dimensions,
    List<ListedSpot> spots) {
  /**
   * A metric.
   *
   * @param dimensions the key of its list, which many metrics share
   */
  record ListedMetric(
      String name,
      String type,
      String description,
      String definition,
      Map<String, String> details,
      String dimensions) {}

  /**
   * A model, an input, or a table of another project.
   *
   * @param layer the heading that the lineage graph puts it under
   * @param grainStatus {@code proved}, {@code audited}, {@code none}, or {@code upstream} for a
   *     table of another project
   * @param details further facts, by their heading
   */
  record ListedTable(
      String name,
      String layer,
      String kind,
      String description,
      List<String> grain,
      String grainStatus,
      boolean history,
      Map<String, String> details,
      List<String> reads,
      List<ListedColumn> columns,
      List<Assertion> assertions,
      List<ListedReference> references,
      List<File> files) {}

  /**
   * A column.
   *
   * @param sqlType absent where someone else makes the table, and so picks its types
   * @param fields the paths inside it, if it holds JSON
   */
  record ListedColumn(
      String name,
      String component,
      String type,
      @Nullable String sqlType,
      String description,
      List<String> fields) {}

  record ListedSpot(
      String kind, String owner, String name, String label, List<ListedIntake> takes) {}

  /** A use of the spot at an index. What is usual is absent: all of the column, and certainly. */
  record ListedIntake(
      int spot, String manner, @Nullable String field, @Nullable Boolean doubtful) {}

  record Assertion(String name, String claim, @Nullable String sql, String onFail) {}

  /** A many-to-one link; {@code version} says which one of a history it picks. */
  record ListedReference(String name, String target, List<String> columns, String version) {}

  record File(String path, String sql) {}
}
