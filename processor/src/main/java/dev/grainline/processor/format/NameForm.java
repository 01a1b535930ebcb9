package dev.grainline.processor.format;

import dev.grainline.internal.names.TableName;
import org.jspecify.annotations.Nullable;

/** A table's name in a descriptor or an inventory. */
record NameForm(@Nullable String catalog, String schema, String table) implements StoredForm {
  static NameForm of(TableName name) {
    return new NameForm(name.catalog(), name.schema(), name.table());
  }

  TableName read() {
    return new TableName(catalog, schema, table);
  }
}
