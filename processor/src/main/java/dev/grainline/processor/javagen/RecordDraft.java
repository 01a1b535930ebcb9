package dev.grainline.processor.javagen;

import dev.grainline.internal.types.ColumnType;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record to write for the user. Other records go by their name within the package, such as {@code
 * RawOrder.Address}.
 */
public record RecordDraft(
    String name,
    String comment,
    List<Mark> marks,
    List<DraftedComponent> parts,
    List<RecordDraft> nested) {

  /** A component. */
  public record DraftedComponent(
      String name, ColumnType type, boolean primitive, String comment, List<Mark> marks) {}

  /** An annotation. */
  public record Mark(Class<? extends Annotation> type, List<DraftedValue> attributes) {
    public Mark(Class<? extends Annotation> type) {
      this(type, List.of());
    }

    /** As it is, if there is no value. */
    public Mark withAny(String name, @Nullable Object value) {
      return value == null ? this : with(name, value);
    }

    public Mark with(String name, Object value) {
      return new Mark(
          type,
          Stream.concat(attributes.stream(), Stream.of(new DraftedValue(name, value))).toList());
    }
  }

  /** Its value is a string, number, boolean, enum constant, {@link ClassOf} or list of strings. */
  public record DraftedValue(String name, Object value) {}

  /** The class literal of a record; without a package, one of the same. */
  public record ClassOf(String record, @Nullable String packageName) {
    public ClassOf(String record) {
      this(record, null);
    }
  }
}
