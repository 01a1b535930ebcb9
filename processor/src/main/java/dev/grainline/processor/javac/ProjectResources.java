package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.declaration.Precompiled;
import dev.grainline.processor.manifest.Descriptor;
import dev.grainline.processor.manifest.Inventory;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/** The files that a compilation leaves through the Filer, and reads from upstream jars. */
public final class ProjectResources {
  private static final String FOLDER = "sqlmesh/";

  private ProjectResources() {}

  /** The SQLMesh project goes under generated sources, and descriptors beside the classes. */
  public static void write(
      ProcessingEnvironment environment, Map<String, String> project, Warehouse warehouse) {
    project.forEach(
        (path, text) ->
            write(environment, StandardLocation.SOURCE_OUTPUT, "", FOLDER + path, text));
    Settings settings = warehouse.settings();
    String home = packageOf(environment, warehouse.models().get(0).relation().record());
    write(
        environment,
        StandardLocation.CLASS_OUTPUT,
        home,
        Inventory.fileName(settings.name()),
        Inventory.of(warehouse).toJson());
    for (Model model : warehouse.models()) {
      String record = model.relation().record();
      write(
          environment,
          StandardLocation.CLASS_OUTPUT,
          packageOf(environment, record),
          Descriptor.fileName(record),
          new Descriptor(settings.dialect(), home, model.relation()).toJson());
    }
  }

  private static String packageOf(ProcessingEnvironment environment, String record) {
    Elements elements = environment.getElementUtils();
    return elements.getPackageOf(elements.getTypeElement(record)).getQualifiedName().toString();
  }

  private static void write(
      ProcessingEnvironment environment,
      StandardLocation location,
      String pkg,
      String path,
      String text) {
    try (OutputStream stream =
        environment.getFiler().createResource(location, pkg, path).openOutputStream()) {
      stream.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR, "Grainline could not write " + path + ": " + e.getMessage());
    }
  }

  static Precompiled beside(
      ProcessingEnvironment environment, TypeElement record, List<String> missing) {
    String pkg = environment.getElementUtils().getPackageOf(record).getQualifiedName().toString();
    String path = Descriptor.fileName(record.getQualifiedName().toString());
    Optional<String> own = read(environment, StandardLocation.CLASS_OUTPUT, pkg, path);
    Optional<String> onPath = readOnPath(environment, record, pkg, path);
    String descriptor = onPath.or(() -> own).orElse("");
    return new Precompiled(
        descriptor,
        Descriptor.parse(descriptor)
            .flatMap(
                found ->
                    readOnPath(
                        environment,
                        record,
                        found.inventoryPackage(),
                        Inventory.fileName(found.relation().project())))
            .orElse(""),
        // A record that has moved upstream leaves its old descriptor in this module's output.
        own.filter(descriptor::equals).isPresent(),
        missing);
  }

  private static Optional<String> readOnPath(
      ProcessingEnvironment environment, TypeElement record, String pkg, String path) {
    ModuleElement module = environment.getElementUtils().getModuleOf(record);
    return module == null || module.isUnnamed()
        ? read(environment, StandardLocation.CLASS_PATH, pkg, path)
        : read(
            environment, StandardLocation.MODULE_PATH, module.getQualifiedName() + "/" + pkg, path);
  }

  private static Optional<String> read(
      ProcessingEnvironment environment,
      StandardLocation location,
      String moduleAndPackage,
      String path) {
    try (InputStream stream =
        environment.getFiler().getResource(location, moduleAndPackage, path).openInputStream()) {
      return Optional.of(new String(stream.readAllBytes(), UTF_8));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
