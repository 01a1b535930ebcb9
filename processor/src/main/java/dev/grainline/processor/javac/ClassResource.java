package dev.grainline.processor.javac;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.Companions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A file that goes beside the classes, for later compilations and other projects. */
public record ClassResource(String pkg, String path, String text) {

  public static List<ClassResource> of(Declarations declarations, Warehouse warehouse) {
    Settings settings = warehouse.settings();
    String home = declarations.get(warehouse.models().get(0).relation().record()).packageName();
    List<ClassResource> resources = new ArrayList<>();
    resources.add(new ClassResource("", ModuleIndex.PATH, ModuleIndex.of(declarations).text()));
    resources.add(
        new ClassResource(
            home, Inventory.fileName(settings.name()), inventory(warehouse).toJson()));
    for (Model model : warehouse.models()) {
      String record = model.relation().record();
      resources.add(
          new ClassResource(
              declarations.get(record).packageName(),
              Descriptor.fileName(record),
              new Descriptor(settings.dialect(), home, model.relation()).toJson()));
    }
    return resources;
  }

  private static Inventory inventory(Warehouse warehouse) {
    ModelGraph graph = new ModelGraph(warehouse.models());
    Stream<OwnedTable> own =
        warehouse.models().stream().flatMap(model -> Companions.ownedBy(model, graph));
    return new Inventory(Stream.concat(warehouse.upstreamTables().stream(), own).toList());
  }
}
