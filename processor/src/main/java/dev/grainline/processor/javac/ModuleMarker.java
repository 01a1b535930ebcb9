package dev.grainline.processor.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.JavaFileObject;

/**
 * The commands compile without {@code module-info.java}, so that the sources read everything on the
 * class path. This carries the module's {@code @NullMarked} over to the processor, as an option.
 */
final class ModuleMarker {
  static final String OPTION = "grainline.nullMarkedModule";

  private static final String PACKAGE = "org.jspecify.annotations.";

  private ModuleMarker() {}

  /** The options for javac that stand for these {@code module-info.java} files. */
  static List<String> options(List<JavaFileObject> modules) throws IOException {
    if (modules.isEmpty()) {
      return List.of();
    }
    JavacTask task = SourceFile.parser(modules);
    Set<Boolean> marked = new HashSet<>();
    for (CompilationUnitTree unit : task.parse()) {
      marked.add(has(unit, "NullMarked") && !has(unit, "NullUnmarked"));
      if (marked.size() > 1) {
        throw new FileSystemException(
            unit.getSourceFile().getName(),
            null,
            "The modules differ in @NullMarked, and are compiled here as one; mark their packages"
                + " instead");
      }
    }
    return marked.contains(true) ? List.of("-A" + OPTION) : List.of();
  }

  static boolean isSet(ProcessingEnvironment environment) {
    return environment.getOptions().containsKey(OPTION);
  }

  private static boolean has(CompilationUnitTree unit, String annotation) {
    List<String> imports =
        unit.getImports().stream().map(line -> line.getQualifiedIdentifier().toString()).toList();
    boolean imported =
        imports.stream()
            .filter(name -> name.endsWith("." + annotation))
            .findFirst()
            .map(name -> name.equals(PACKAGE + annotation))
            .orElseGet(() -> imports.contains(PACKAGE + "*"));
    return Stream.ofNullable(unit.getModule())
        .flatMap(module -> module.getAnnotations().stream())
        .map(use -> use.getAnnotationType().toString())
        .anyMatch(
            name -> name.equals(PACKAGE + annotation) || (imported && name.equals(annotation)));
  }
}
