package dev.grainline.processor.javagen;

import dev.grainline.DateDimension;
import dev.grainline.DateRole;
import dev.grainline.Grain;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How the columns of a row make up a record. */
public sealed interface RowShape {
  /** A component that is one column. */
  record Leaf(Column column, boolean primitive) implements RowShape {}

  /**
   * A record.
   *
   * @param witnesses the record is null if all of these are; empty for the row's own record
   */
  record NestedRecord(String record, List<RowShape> parts, List<Column> witnesses)
      implements RowShape {}

  /** Empty if an error has left a component without its column. */
  static Optional<NestedRecord> of(Relation relation, Declarations declarations) {
    return relation.hasUnknownColumns()
        ? Optional.empty()
        : group(relation.record(), "", relation, declarations);
  }

  /** This shape and all inside it. */
  default Stream<RowShape> all() {
    return this instanceof NestedRecord group
        ? Stream.concat(Stream.of(this), group.parts().stream().flatMap(RowShape::all))
        : Stream.of(this);
  }

  private static Optional<NestedRecord> group(
      String record, String prefix, Relation relation, Declarations declarations) {
    List<RowShape> parts = new ArrayList<>();
    for (Component component : declarations.get(record).components()) {
      String path = prefix + component.name();
      String flattened = relation.groups().get(path);
      Optional<? extends RowShape> part =
          flattened == null
              ? relation.columnAt(path).map(column -> new Leaf(column, component.isPrimitive()))
              : group(flattened, path + ".", relation, declarations);
      if (part.isEmpty()) {
        return Optional.empty();
      }
      parts.add(part.get());
    }
    return Optional.of(
        new NestedRecord(
            record,
            parts,
            prefix.isEmpty() ? List.of() : witnesses(record, prefix, relation, declarations)));
  }

  /** The key holds the referencing value even with no match, so the other columns tell. */
  private static List<Column> witnesses(
      String record, String prefix, Relation relation, Declarations declarations) {
    List<String> key = keyPaths(record, prefix, relation, declarations).toList();
    List<Column> inside =
        relation.columns().stream()
            .filter(column -> column.paths().stream().anyMatch(path -> path.startsWith(prefix)))
            .toList();
    List<Column> others =
        inside.stream().filter(column -> column.paths().stream().noneMatch(key::contains)).toList();
    return others.isEmpty() ? inside : others;
  }

  private static Stream<String> keyPaths(
      String record, String prefix, Relation relation, Declarations declarations) {
    RecordDeclaration declared = declarations.get(record);
    if (declared.has(DateDimension.class)) {
      return Stream.of(prefix + "dateDay");
    }
    return declared.components().stream()
        .filter(component -> component.has(Grain.class))
        .map(component -> prefix + component.name())
        .flatMap(
            path -> {
              String flattened = relation.groups().get(path);
              if (flattened == null) {
                return Stream.of(path);
              }
              return flattened.equals(DateRole.class.getName())
                  ? Stream.of(path + ".day")
                  : keyPaths(flattened, path + ".", relation, declarations);
            });
  }
}
