package dev.grainline.processor.javac;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.List;

/** A file that goes beside the classes, for later compilations and other projects. */
public record ClassResource(String pkg, String path, String text) {

  public static List<ClassResource> of(Declarations declarations, Warehouse warehouse) {
    Settings settings = warehouse.settings();
    String home = declarations.get(warehouse.models().get(0).relation().record()).packageName();
    List<ClassResource> resources = new ArrayList<>();
    resources.add(new ClassResource("", ModuleIndex.PATH, ModuleIndex.of(declarations).text()));
    resources.add(
        new ClassResource(
            home, Inventory.fileName(settings.name()), Inventory.of(warehouse).toJson()));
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
}
