package dev.grainline.processor.format;

import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

  public static Inventory of(Warehouse warehouse) {
    ModelGraph graph = new ModelGraph(warehouse.models());
    return new Inventory(
        Stream.concat(
                warehouse.upstreamTables().stream(),
                warehouse.models().stream().flatMap(model -> OwnedTable.of(model, graph).stream()))
            .toList());
  }

  /** Empty if the text is damaged or of another format. */
  public static Optional<Inventory> parse(String json) {
    return Sealed.open(json, FORMAT_VERSION)
        .flatMap(content -> Json.parse(content, Inventory.class));
  }
}
