package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.manifest.Descriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
      Map<String, String> descriptors) {
    project.forEach(
        (path, text) -> write(environment, StandardLocation.SOURCE_OUTPUT, FOLDER + path, text));
    descriptors.forEach(
        (path, text) -> write(environment, StandardLocation.CLASS_OUTPUT, path, text));
  }

  private static void write(
      ProcessingEnvironment environment, StandardLocation location, String path, String text) {
    try (OutputStream stream =
        environment.getFiler().createResource(location, "", path).openOutputStream()) {
      stream.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR, "Grainline could not write " + path + ": " + e.getMessage());
    }
  }

  static Optional<String> descriptor(ProcessingEnvironment environment, TypeElement record) {
    ModuleElement module = environment.getElementUtils().getModuleOf(record);
    boolean named = module != null && !module.isUnnamed();
    String path = Descriptor.path(record.getQualifiedName().toString());
    return read(
            environment,
            named ? StandardLocation.MODULE_PATH : StandardLocation.CLASS_PATH,
            named ? module.getQualifiedName() + "/" : "",
            path)
        // In a partial compile, the record is one of this module's own.
        .or(() -> read(environment, StandardLocation.CLASS_OUTPUT, "", path));
  }

  private static Optional<String> read(
      ProcessingEnvironment environment, StandardLocation location, String module, String path) {
    try (InputStream stream =
        environment.getFiler().getResource(location, module, path).openInputStream()) {
      return Optional.of(new String(stream.readAllBytes(), UTF_8));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
