package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values by component path. NULL is an absent entry. */
record Row(Map<String, Object> values) {
  static final Row EMPTY = new Row(Map.of());

  @Nullable Object get(String path) {
    return values.get(path);
  }

  @Nullable Object get(Column column) {
    return values.get(column.path());
  }

  List<Object> get(List<Column> columns) {
    return columns.stream().map(this::get).toList();
  }

  boolean hasAll(List<Column> columns) {
    return columns.stream().allMatch(column -> get(column) != null);
  }

  Row with(String path, @Nullable Object value) {
    Map<String, Object> changed = new HashMap<>(values);
    changed.compute(path, (unused, old) -> value);
    return new Row(changed);
  }

  /** Adds the values of another row under {@code prefix.}. */
  Row nesting(String prefix, Row other) {
    Map<String, Object> all = new HashMap<>(values);
    other.values.forEach((path, value) -> all.put(prefix + "." + path, value));
    return new Row(all);
  }

  static Map<List<Object>, List<Row>> grouped(List<Row> rows, List<Column> key) {
    return rows.stream().collect(groupingBy(row -> row.get(key), LinkedHashMap::new, toList()));
  }
}
