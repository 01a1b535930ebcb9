package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.declaration.Precompiled;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** The files that a compilation leaves in its output, and reads from upstream jars. */
public final class ProjectResources {

  private ProjectResources() {}

  /** Each target's project goes under generated sources, and descriptors beside the classes. */
  public static void write(
      ProcessingEnvironment environment, List<Output> outputs, List<ClassResource> resources) {
    try {
      for (Output output : outputs) {
        writeProject(
            environment,
            Identifiers.lowerName(output.warehouse().settings().target()),
            output.files());
      }
      writeResources(environment, resources);
    } catch (IOException e) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR, "Grainline could not write a file: " + e.getMessage());
    }
  }

  /**
   * The Filer compares each new file with all before it, which takes seconds for a large project.
   * On a disk, it therefore only says where the manifest goes, and the rest is written beside that.
   */
  private static void writeProject(
      ProcessingEnvironment environment, String name, Map<String, String> project)
      throws IOException {
    // Nothing is created until a resource is opened.
    FileObject manifest = generated(environment, name + "/" + Manifest.PATH);
    URI place = manifest.toUri();
    Path folder = "file".equals(place.getScheme()) ? Path.of(place).resolveSibling("") : null;
    if (folder != null && isUsersOwn(folder, name)) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.WARNING,
              "Grainline wrote no SQL: generated sources go to the working directory, whose"
                  + " "
                  + name
                  + " folder may be the one that you keep. Give the compiler another with"
                  + " -s, or update that one with \"grainline write\".");
      return;
    }
    Set<Path> made = new HashSet<>();
    for (Map.Entry<String, String> file : project.entrySet()) {
      if (file.getKey().equals(Manifest.PATH)) {
        write(manifest, file.getValue());
      } else if (folder == null) {
        write(generated(environment, name + "/" + file.getKey()), file.getValue());
      } else {
        Path path = folder.resolve(file.getKey());
        if (made.add(path.resolveSibling(""))) {
          Files.createDirectories(path.resolveSibling(""));
        }
        write(path, () -> Files.newOutputStream(path), file.getValue());
      }
    }
  }

  /** For the same reason, the Filer gets only the first file of each package. */
  private static void writeResources(
      ProcessingEnvironment environment, List<ClassResource> resources) throws IOException {
    Map<String, Path> firstOfPackage = new HashMap<>();
    for (ClassResource file : resources) {
      Path first = firstOfPackage.get(file.pkg());
      if (first == null) {
        FileObject created =
            environment
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, file.pkg(), file.path());
        write(created, file.text());
        if ("file".equals(created.toUri().getScheme()) && !file.path().contains("/")) {
          firstOfPackage.put(file.pkg(), Path.of(created.toUri()));
        }
      } else {
        Path path = first.resolveSibling(file.path());
        write(path, () -> Files.newOutputStream(path), file.text());
      }
    }
  }

  private static FileObject generated(ProcessingEnvironment environment, String path)
      throws IOException {
    return environment.getFiler().createResource(StandardLocation.SOURCE_OUTPUT, "", path);
  }

  /** That is where javac writes when it is given neither -s nor -d. */
  private static boolean isUsersOwn(Path folder, String name) throws IOException {
    Path kept = Path.of(name);
    return Files.exists(kept) && Files.exists(folder) && Files.isSameFile(kept, folder);
  }

  /** Empty if nothing has been compiled into the output folder yet. */
  static ModuleIndex earlierIndex(ProcessingEnvironment environment) {
    return ModuleIndex.parse(
        read(environment, StandardLocation.CLASS_OUTPUT, "", ModuleIndex.PATH).orElse(""));
  }

  private static void write(FileObject file, String text) throws IOException {
    write(file.getName(), file::openOutputStream, text);
  }

  private static void write(Object name, Opener file, String text) throws IOException {
    try (OutputStream stream = file.open()) {
      stream.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      // The error of a full disk names no file.
      throw new IOException(name + " (" + e + ")", e);
    }
  }

  private interface Opener {
    OutputStream open() throws IOException;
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
