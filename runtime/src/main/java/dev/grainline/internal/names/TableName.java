package dev.grainline.internal.names;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table's name. Only a source can name a catalog. */
public record TableName(@Nullable String catalog, String schema, String table) {

  public TableName(String schema, String table) {
    this(null, schema, table);
  }

  public TableName withSuffix(String suffix) {
    return new TableName(catalog, schema, table + suffix);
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
