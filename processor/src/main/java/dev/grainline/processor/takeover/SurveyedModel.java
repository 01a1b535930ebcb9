package dev.grainline.processor.takeover;

import dev.grainline.internal.names.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model, an external model or a table that SQLMesh only reads.
 *
 * @param gate the file of the gate that Grainline once gave it, whose query and audits count as its
 *     own
 * @param kind as SQLMesh names it
 * @param grains the keys that it declares
 * @param audits their names
 * @param generated whether a record declares it already
 * @param obstacle why it has no definition, to follow the word "since"
 */
record SurveyedModel(
    List<String> name,
    String file,
    @Nullable String gate,
    String kind,
    String description,
    List<SurveyedColumn> columns,
    List<List<String>> grains,
    List<List<String>> reads,
    List<String> audits,
    boolean forwardOnly,
    boolean generated,
    List<String> notes,
    @Nullable ModelFacts definition,
    @Nullable String obstacle) {
  /** Its type is as SQLGlot prints it, or null if nothing tells it. */
  record SurveyedColumn(String name, @Nullable String type, String description) {}

  /** A name without a schema gets one that no record can have. */
  static TableName table(List<String> parts) {
    return parts.size() < 2 ? new TableName("", String.join("", parts)) : TableName.of(parts);
  }

  TableName table() {
    return table(name);
  }

  /** Whether SQLMesh builds it. */
  boolean isBuilt() {
    return !kind.equals("EXTERNAL") && !kind.equals("UNDECLARED");
  }

  /** Whether its table can hold rows that its input no longer has. */
  boolean accumulates() {
    return kind.startsWith("INCREMENTAL") || kind.startsWith("SCD_TYPE_2");
  }
}
