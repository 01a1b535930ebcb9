package dev.grainline.processor.javac;

import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.MetricResource;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.Companions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A file that goes beside the classes, for later compilations and other projects. */
public record ClassResource(String pkg, String path, String text) {

  public static List<ClassResource> of(Declarations declarations, Warehouse warehouse) {
    Settings settings = warehouse.settings();
    List<ClassResource> resources = new ArrayList<>();
    resources.add(new ClassResource("", ModuleIndex.PATH, ModuleIndex.of(declarations).text()));
    BiConsumer<String, String> describe =
        (record, text) ->
            resources.add(
                new ClassResource(
                    declarations.get(record).packageName(), Descriptor.fileName(record), text));
    if (!warehouse.models().isEmpty()) {
      String home = declarations.get(warehouse.models().get(0).relation().record()).packageName();
      resources.add(
          new ClassResource(
              home, Inventory.fileName(settings.name()), inventory(warehouse).toJson()));
      warehouse
          .models()
          .forEach(
              model ->
                  describe.accept(
                      model.relation().record(),
                      new Descriptor(settings.dialect(), home, model.relation()).toJson()));
    }
    MetricModel metrics = warehouse.metrics();
    warehouse
        .metricRecords()
        .forEach(
            record ->
                describe.accept(
                    record,
                    MetricResource.write(
                        metrics.slice(declarations.get(record).componentNames()))));
    warehouse
        .queries()
        .forEach(
            query ->
                resources.add(
                    new ClassResource(
                        "",
                        MetricResource.ofQuery(query.record()),
                        MetricResource.write(metrics.slice(query.ask().metrics())))));
    // A module that only asks is no project, and its file would hide that of one with its name.
    if (!metrics.metrics().isEmpty() && warehouse.declaresAnything()) {
      resources.add(
          new ClassResource(
              "", MetricResource.ofProject(settings.name()), MetricResource.write(metrics)));
    }
    return resources;
  }

  private static Inventory inventory(Warehouse warehouse) {
    ModelGraph graph = warehouse.graph();
    Stream<OwnedTable> own =
        warehouse.models().stream().flatMap(model -> Companions.ownedBy(model, graph));
    return new Inventory(Stream.concat(warehouse.upstreamTables().stream(), own).toList());
  }
}
