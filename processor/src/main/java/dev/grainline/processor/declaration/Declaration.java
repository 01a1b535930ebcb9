package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;

/** Something that carries Grainline annotations. */
public sealed interface Declaration
    permits PackageDeclaration, RecordDeclaration, Component, EnumDeclaration.DeclaredConstant {

  /** In source order, with repeated annotations unwrapped. */
  List<Annotated> annotations();

  Origin origin();

  default List<Annotated> all(Class<? extends Annotation> type) {
    return has(type)
        ? annotations().stream().filter(use -> use.name().equals(type.getSimpleName())).toList()
        : List.of();
  }

  default Optional<Annotated> find(Class<? extends Annotation> type) {
    // Asked dozens of times for each component, and most have no annotation at all.
    if (annotations().isEmpty()) {
      return Optional.empty();
    }
    String name = type.getSimpleName();
    for (Annotated use : annotations()) {
      if (use.name().equals(name)) {
        return Optional.of(use);
      }
    }
    return Optional.empty();
  }

  default boolean has(Class<? extends Annotation> type) {
    return find(type).isPresent();
  }
}
