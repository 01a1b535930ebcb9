package dev.grainline.processor.importer;

import dev.grainline.internal.types.ColumnType;
import java.util.List;

/** A column, or a key of a JSON document. */
record FoundField(String name, Content type, boolean required, String comment) {
  static final Content TEXT = new Plain(ColumnType.Scalar.TEXT);
  static final Content JSON = new Plain(ColumnType.Scalar.JSON);

  FoundField(String name, Content type) {
    this(name, type, false, "");
  }

  /** What a field holds. */
  sealed interface Content {}

  /** Values that a component holds as they are. */
  record Plain(ColumnType type) implements Content {}

  /**
   * Text that is of this type once it is trimmed and these texts are NULL.
   *
   * @param numberPattern empty if the text needs none
   */
  record Cleaned(ColumnType type, boolean padded, List<String> missing, String numberPattern)
      implements Content {}

  /** Values that only text is sure to keep; the note says why, and what the user can do. */
  record AsText(String note, boolean padded) implements Content {
    AsText(String note) {
      this(note, false);
    }
  }

  /** A document, or a list of them. */
  record Nested(List<FoundField> fields, boolean many) implements Content {}

  static Content listOf(Content element) {
    if (element instanceof Nested nested) {
      return nested.many() ? JSON : new Nested(nested.fields(), true);
    }
    ColumnType type = element instanceof Plain plain ? plain.type() : ColumnType.Scalar.TEXT;
    return type.isJson() || type instanceof ColumnType.ListOf
        ? JSON
        : new Plain(new ColumnType.ListOf(type));
  }
}
