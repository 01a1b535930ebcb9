package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Declaration.Component;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A component of a model, and the columns that it gives. */
record Field(Component component, List<Output> outputs) {

  /**
   * @param value from an input row; may be {@link Spelling#BAD}
   * @param raw the input that the quarantine shows as text, where that text is defined
   */
  record Output(
      Column column,
      Function<Row, @Nullable Object> value,
      @Nullable Object fallback,
      @Nullable Column raw) {}

  static Field of(Column column, String annotations, Function<Row, @Nullable Object> value) {
    return new Field(
        Component.of(column, annotations), List.of(new Output(column, value, null, null)));
  }

  static List<Column> columns(List<Field> fields) {
    return fields.stream().flatMap(field -> field.outputs.stream()).map(Output::column).toList();
  }

  Column column() {
    return outputs.get(0).column();
  }

  /** Whether it is one column, as opposed to a flattened record. */
  boolean isPlain() {
    return column().path().equals(component.name());
  }
}
