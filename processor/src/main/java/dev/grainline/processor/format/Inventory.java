package dev.grainline.processor.format;

import dev.grainline.processor.model.OwnedTable;
import java.util.List;
import java.util.Optional;

/** Every table of a project and of those upstream of it, which no further project may claim. */
public record Inventory(List<OwnedTable> tables) {
  /** To be raised with any change to the records that are written. */
  private static final int FORMAT_VERSION = 1;

  public static String fileName(String project) {
    return project + ".grainline-tables.json";
  }

  public String toJson() {
    return Sealed.write(this, FORMAT_VERSION);
  }

  /** Empty if the text is damaged or of another format. */
  public static Optional<Inventory> parse(String json) {
    return Sealed.open(json, FORMAT_VERSION)
        .flatMap(content -> Json.parse(content, Inventory.class));
  }
}
