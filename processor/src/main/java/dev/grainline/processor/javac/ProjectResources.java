package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.declaration.Precompiled;
import dev.grainline.processor.manifest.Descriptor;
import dev.grainline.processor.manifest.Inventory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/** The files that a compilation leaves through the Filer, and reads from upstream jars. */
public final class ProjectResources {
  private static final String FOLDER = "sqlmesh/";

  private ProjectResources() {}

  /** The SQLMesh project goes under generated sources, and descriptors beside the classes. */
  public static void write(
      ProcessingEnvironment environment,
      Map<String, String> project,
      List<ClassResource> resources) {
    if (wouldOverwriteUsersFolder(environment)) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.WARNING,
              "Grainline wrote no SQL: generated sources go to the working directory, whose"
                  + " sqlmesh folder may be the one that you keep. Give the compiler another with"
                  + " -s, or update that one with \"grainline write\".");
    } else {
      project.forEach(
          (path, text) ->
              write(environment, StandardLocation.SOURCE_OUTPUT, "", FOLDER + path, text));
    }
    for (ClassResource file : resources) {
      write(environment, StandardLocation.CLASS_OUTPUT, file.pkg(), file.path(), file.text());
    }
  }

  /** That is where javac writes when it is given neither -s nor -d. */
  private static boolean wouldOverwriteUsersFolder(ProcessingEnvironment environment) {
    Path kept = Path.of(FOLDER);
    if (!Files.exists(kept)) {
      return false;
    }
    try {
      // Nothing is created until a resource is opened.
      URI probe =
          environment
              .getFiler()
              .createResource(StandardLocation.SOURCE_OUTPUT, "", FOLDER + "probe")
              .toUri();
      return "file".equals(probe.getScheme())
          && Files.isSameFile(kept, Path.of(probe).resolveSibling(""));
    } catch (IOException e) {
      // The output has no such folder yet, or cannot be written, which the next write reports.
      return false;
    }
  }

  /** Empty if nothing has been compiled into the output folder yet. */
  static ModuleIndex earlierIndex(ProcessingEnvironment environment) {
    return ModuleIndex.parse(
        read(environment, StandardLocation.CLASS_OUTPUT, "", ModuleIndex.PATH).orElse(""));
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
