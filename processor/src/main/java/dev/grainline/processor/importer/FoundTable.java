package dev.grainline.processor.importer;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.CsvLayout;
import java.util.List;

/** Something with rows, as it was found. All names are its own. */
public record FoundTable(
    Place place,
    String comment,
    List<FoundField> fields,
    List<String> primaryKey,
    List<ForeignKey> foreignKeys) {

  FoundTable(Place place, String comment, List<FoundField> fields) {
    this(place, comment, fields, List.of(), List.of());
  }

  /** Where the rows are. */
  sealed interface Place {}

  /** In a database; {@code managed} if SQLMesh knows the table already. */
  record InDatabase(TableName name, boolean managed) implements Place {}

  /** In files, at a path from the SQLMesh project; {@code title} is what to call them. */
  record InFiles(String path, String title, CsvLayout layout) implements Place {}

  /** Each of our columns equals theirs at the same position. */
  record ForeignKey(TableName target, List<String> ours, List<String> theirs) {}

  /** As notes name it. */
  String label() {
    return place instanceof InDatabase stored ? stored.name().toString() : ((InFiles) place).path();
  }

  FoundTable withFields(List<FoundField> kept) {
    return new FoundTable(place, comment, kept, primaryKey, foreignKeys);
  }
}
