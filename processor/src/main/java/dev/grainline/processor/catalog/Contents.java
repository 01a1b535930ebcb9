package dev.grainline.processor.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the catalog's scripts read, as JSON. Every string is plain text. */
record Contents(
    String project,
    String dialect,
    List<ListedTable> tables,
    List<ListedMetric> metrics,
    Map<String, List<String>> dimensions) {
  /**
   * A metric.
   *
   * @param operands the metrics that it is computed from
   * @param from the columns that it reads itself
   * @param storedIn the columns of marts that hold it
   * @param dimensions the key of its list, which many metrics share
   */
  record ListedMetric(
      String name,
      String type,
      String description,
      String definition,
      Map<String, String> details,
      List<String> operands,
      List<ColumnAddress> from,
      List<ColumnAddress> storedIn,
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
   */
  record ListedColumn(
      String name,
      String component,
      String type,
      @Nullable String sqlType,
      String description,
      List<ColumnAddress> from) {}

  /** A column of some table. */
  record ColumnAddress(String table, String column) {}

  record Assertion(String name, String claim, @Nullable String sql, String onFail) {}

  /** A many-to-one link; {@code version} says which one of a history it picks. */
  record ListedReference(String name, String target, List<String> columns, String version) {}

  record File(String path, String sql) {}
}
