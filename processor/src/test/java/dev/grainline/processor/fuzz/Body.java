package dev.grainline.processor.fuzz;

import dev.grainline.OnBadValue;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A model up to its rules.
 *
 * @param attributes those of {@code @Entity} or {@code @Mart}, each after a comma
 * @param groups whether its rows are groups, where NULL is a key like any other
 * @param loads the rows of each load
 */
record Body(
    String attributes,
    String annotations,
    List<Field> fields,
    List<Column> grain,
    boolean groups,
    List<List<Row>> loads) {

  /** Where a row holds the text of a column's input. */
  static String raw(Column column) {
    return "#raw " + column.path();
  }

  /** Where a row is marked if a column's text did not convert. */
  static String bad(Column column) {
    return "#bad " + column.path();
  }

  List<Column> columns() {
    return Field.columns(fields);
  }

  List<Row> allRows() {
    return loads.stream().flatMap(List::stream).toList();
  }

  Body then(String annotation, List<Field> more, UnaryOperator<List<Row>> step) {
    return new Body(
        attributes,
        annotations + annotation,
        Stream.concat(fields.stream(), more.stream()).toList(),
        grain,
        groups,
        loads.stream().map(step).toList());
  }

  static Row map(Row input, List<Field> fields, OnBadValue onBadValue) {
    Row row = Row.EMPTY;
    for (Field.Output output :
        fields.stream().flatMap(field -> field.outputs().stream()).toList()) {
      Object value = output.value().apply(input);
      if (Spelling.BAD.equals(value)) {
        Unfit.unless(onBadValue != OnBadValue.BLOCK);
        row = row.with(bad(output.column()), onBadValue == OnBadValue.QUARANTINE ? true : null);
        value = null;
      }
      row = row.with(output.column().path(), value == null ? output.fallback() : value);
      Column source = output.raw();
      Object raw = source == null ? null : input.get(source);
      if (source != null && raw != null) {
        row = row.with(raw(output.column()), source.type().text(raw));
      }
    }
    return row;
  }
}
