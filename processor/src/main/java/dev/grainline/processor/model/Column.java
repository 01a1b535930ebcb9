package dev.grainline.processor.model;

import dev.grainline.internal.types.ColumnType;
import java.util.List;

/**
 * A column of a relation.
 *
 * @param paths what annotations call it: {@code amount}, or {@code customer.segment} if flattened.
 *     The key of a flattened record has a second name.
 */
public record Column(String name, List<String> paths, ColumnType type, String description) {

  public Column(String name, String path, ColumnType type) {
    this(name, List.of(path), type, "");
  }

  public String path() {
    return paths.get(0);
  }
}
