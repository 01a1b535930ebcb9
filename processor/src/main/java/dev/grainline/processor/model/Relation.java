package dev.grainline.processor.model;

import static java.util.Objects.requireNonNull;

import dev.grainline.Layer;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as other models see it. This is all that crosses from one project to the next.
 *
 * @param record the qualified name of the record that declares it
 * @param writtenName its name in the project's own SQL, which has no schema prefix
 * @param validity the further columns of a history; null for any other table
 * @param columns the declared columns
 * @param grain column names; for history, the key of the versioned thing
 * @param groups the record type of each flattened component, by path
 * @param cadences when its rows become final; none if they are as soon as they arrive
 */
public record Relation(
    String record,
    String project,
    TableName name,
    TableName writtenName,
    Owner owner,
    Layer layer,
    @Nullable Validity validity,
    List<Column> columns,
    List<String> grain,
    SortedMap<String, String> groups,
    List<Reference> references,
    RowFacts facts,
    List<Cadence> cadences) {

  /** The column in which a version lists those that held a value when it was loaded. */
  public static final String PRESENT = "_present";

  /** Who makes the table. */
  public enum Owner {
    /** A model that Grainline emits. */
    GRAINLINE,
    /** Someone else loads it, and the project declares it external. */
    EXTERNAL,
    /** The target knows it from elsewhere. */
    MANAGED
  }

  public String simpleName() {
    return Identifiers.simpleName(record);
  }

  /** Whether the engine's column types may be other than those that Grainline would choose. */
  public boolean isForeign() {
    return owner != Owner.GRAINLINE;
  }

  public List<Column> readableColumns() {
    return validity == null
        ? columns
        : Stream.concat(columns.stream(), validity.columns().stream()).toList();
  }

  public boolean history() {
    return validity != null;
  }

  /** Only a history has it, as {@link #validTo}. */
  public Column validFrom() {
    return requireNonNull(validity).start();
  }

  public Column validTo() {
    return requireNonNull(validity).end();
  }

  public Column column(String columnName) {
    return readableColumns().stream()
        .filter(column -> column.name().equals(columnName))
        .findFirst()
        .orElseThrow();
  }

  public Optional<Column> columnAt(String path) {
    return readableColumns().stream().filter(column -> column.paths().contains(path)).findFirst();
  }

  public Optional<Reference> reference(String referenceName) {
    return references.stream()
        .filter(reference -> reference.name().equals(referenceName))
        .findFirst();
  }

  public boolean hasUnknownColumns() {
    return columns.stream().anyMatch(column -> column.type().isUnknown());
  }

  /** {@code silver.order (order_id)}. */
  public String describeRow() {
    return grain.isEmpty() ? "row of " + name : "(" + String.join(", ", grain) + ") of " + name;
  }
}
