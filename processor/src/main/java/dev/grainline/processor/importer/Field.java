package dev.grainline.processor.importer;

import dev.grainline.processor.model.ColumnType;
import java.util.List;

/** A column, or a key of a JSON document. */
record Field(String name, Type type, boolean required, String comment) {
  static final Type TEXT = new Plain(ColumnType.Scalar.TEXT);
  static final Type JSON = new Plain(ColumnType.Scalar.JSON);

  Field(String name, Type type) {
    this(name, type, false, "");
  }

  /** What a field holds. */
  sealed interface Type {}

  /** Values that a component holds as they are. */
  record Plain(ColumnType type) implements Type {}

  /**
   * Text that is of this type once it is trimmed and these texts are NULL.
   *
   * @param numberPattern empty if the text needs none
   */
  record Cleaned(ColumnType type, boolean padded, List<String> missing, String numberPattern)
      implements Type {}

  /** Values that only text is sure to keep; the note says why, and what the user can do. */
  record AsText(String note) implements Type {}

  /** A document, or a list of them. */
  record Nested(List<Field> fields, boolean many) implements Type {}

  static Type listOf(Type element) {
    if (element instanceof Nested nested) {
      return nested.many() ? JSON : new Nested(nested.fields(), true);
    }
    ColumnType type = element instanceof Plain plain ? plain.type() : ColumnType.Scalar.TEXT;
    return type.isJson() || type instanceof ColumnType.ListOf
        ? JSON
        : new Plain(new ColumnType.ListOf(type));
  }
}
