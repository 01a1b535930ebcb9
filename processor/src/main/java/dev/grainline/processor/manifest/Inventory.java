package dev.grainline.processor.manifest;

import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every table of a project and of those upstream of it, which no further project may claim. */
public record Inventory(List<OwnedTable> tables) {
  public static String fileName(String project) {
    return project + ".grainline-tables.json";
  }

  public String toJson() {
    return Sealed.write(this);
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
    return Sealed.read(json, Inventory.class);
  }
}
