package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;

/** Something that carries Grainline annotations. */
public sealed interface Declaration
    permits PackageDeclaration, RecordDeclaration, Component, EnumDeclaration.Constant {

  /** In source order, with repeated annotations unwrapped. */
  List<Annotated> annotations();

  Origin origin();

  default List<Annotated> all(Class<? extends Annotation> type) {
    return annotations().stream().filter(use -> use.name().equals(type.getSimpleName())).toList();
  }

  default Optional<Annotated> find(Class<? extends Annotation> type) {
    for (Annotated use : annotations()) {
      if (use.name().equals(type.getSimpleName())) {
        return Optional.of(use);
      }
    }
    return Optional.empty();
  }

  default boolean has(Class<? extends Annotation> type) {
    return find(type).isPresent();
  }
}
