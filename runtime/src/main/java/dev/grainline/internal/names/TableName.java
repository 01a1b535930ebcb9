package dev.grainline.internal.names;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table's name. Without a catalog it is in the connection's own. */
public record TableName(@Nullable String catalog, String schema, String table) {

  public TableName(String schema, String table) {
    this(null, schema, table);
  }

  /** From its two or three {@link #parts}. */
  public static TableName of(List<String> parts) {
    return new TableName(
        parts.size() == 3 ? parts.get(0) : null,
        parts.get(parts.size() - 2),
        parts.get(parts.size() - 1));
  }

  public TableName withSuffix(String suffix) {
    return new TableName(catalog, schema, table + suffix);
  }

  public TableName withoutCatalog() {
    return new TableName(schema, table);
  }

  public List<String> parts() {
    return catalog == null ? List.of(schema, table) : List.of(catalog, schema, table);
  }

  /** For comparing: engines differ on whether case tells two tables apart. */
  public String key() {
    return toString().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return (catalog == null ? "" : catalog + ".") + schema + "." + table;
  }
}
