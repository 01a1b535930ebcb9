package dev.grainline.processor.model;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import java.util.List;
import java.util.stream.Stream;

/** The names of the two columns that date the versions of a history. */
public record Validity(String from, String to) {
  public static final Validity USUAL = new Validity("valid_from", "valid_to");

  public Column start() {
    return column(from, "validFrom");
  }

  public Column end() {
    return column(to, "validTo");
  }

  public List<Column> columns() {
    return List.of(start(), end());
  }

  /** Annotations can call it by its own name or by the usual one. */
  private static Column column(String name, String usualPath) {
    return new Column(
        name,
        Stream.of(Identifiers.camel(name), usualPath).distinct().toList(),
        ColumnType.Scalar.INSTANT,
        "");
  }
}
