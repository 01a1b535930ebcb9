package dev.grainline.processor.importer;

import dev.grainline.processor.model.CsvLayout;
import dev.grainline.processor.model.TableName;
import java.util.List;

/** Something with rows, as it was found. All names are its own. */
public record Table(
    Place place,
    String comment,
    List<Field> fields,
    List<String> primaryKey,
    List<ForeignKey> foreignKeys) {

  Table(Place place, String comment, List<Field> fields) {
    this(place, comment, fields, List.of(), List.of());
  }

  /** Where the rows are. */
  sealed interface Place {}

  /** In a database; {@code managed} if SQLMesh knows the table already. */
  record Stored(TableName name, boolean managed) implements Place {}

  /** In files, at a path from the SQLMesh project; {@code title} is what to call them. */
  record InFiles(String path, String title, CsvLayout layout) implements Place {}

  /** Each of our columns equals theirs at the same position. */
  record ForeignKey(TableName target, List<String> ours, List<String> theirs) {}

  /** As notes name it. */
  String label() {
    return place instanceof Stored stored ? stored.name().toString() : ((InFiles) place).path();
  }

  Table withFields(List<Field> kept) {
    return new Table(place, comment, kept, primaryKey, foreignKeys);
  }
}
