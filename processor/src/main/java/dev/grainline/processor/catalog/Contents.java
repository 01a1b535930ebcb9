package dev.grainline.processor.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the catalog's scripts read, as JSON. Every string is plain text. */
record Contents(String project, String dialect, List<Table> tables) {

  /**
   * A model, an input, or a table of another project.
   *
   * @param layer the heading that the lineage graph puts it under
   * @param grainStatus as in the manifest, or {@code upstream} for a table of another project
   * @param details further facts, by their heading
   */
  record Table(
      String name,
      String layer,
      String kind,
      String description,
      List<String> grain,
      String grainStatus,
      boolean history,
      Map<String, String> details,
      List<String> reads,
      List<Column> columns,
      List<Assertion> assertions,
      List<Reference> references,
      List<File> files) {}

  /**
   * A column.
   *
   * @param sqlType absent where someone else makes the table, and so picks its types
   */
  record Column(
      String name,
      String component,
      String type,
      @Nullable String sqlType,
      String description,
      List<Place> from) {}

  /** A column of some table. */
  record Place(String table, String column) {}

  record Assertion(String name, String claim, @Nullable String sql, String onFail) {}

  /** A many-to-one link; {@code version} says which one of a history it picks. */
  record Reference(String name, String target, List<String> columns, String version) {}

  record File(String path, String sql) {}
}
