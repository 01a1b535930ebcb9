package dev.grainline.processor.javac;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;

/**
 * The one other processor that the commands run. What it adds to a class is in no source root, as
 * the files of other processors can be, and yet an annotation may name it.
 */
final class Lombok {
  private static final String PROCESSOR =
      "lombok.launch.AnnotationProcessorHider$AnnotationProcessor";

  private Lombok() {}

  /** Empty unless a source uses it and the loader has it. */
  static Optional<Processor> find(List<JavaFileObject> sources, ClassLoader classPath)
      throws IOException {
    for (JavaFileObject source : sources) {
      if (source.getCharContent(true).toString().contains("lombok.")) {
        try {
          return Optional.of(
              classPath
                  .loadClass(PROCESSOR)
                  .asSubclass(Processor.class)
                  .getConstructor()
                  .newInstance());
        } catch (ReflectiveOperationException | LinkageError e) {
          // javac then reports whatever the sources lack.
          return Optional.empty();
        }
      }
    }
    return Optional.empty();
  }
}
