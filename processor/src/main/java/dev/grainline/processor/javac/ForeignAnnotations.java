package dev.grainline.processor.javac;

import dev.grainline.processor.declaration.Conventions;
import dev.grainline.processor.diagnostic.Origin;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** Reads Jakarta Validation and JSpecify by name, so that neither is a dependency. */
final class ForeignAnnotations {
  private static final String CONSTRAINTS = "jakarta.validation.constraints.";
  private static final String JSPECIFY = "org.jspecify.annotations.";

  private ForeignAnnotations() {}

  /** Both libraries annotate the field or its type, never the component. */
  static Conventions of(
      VariableElement field,
      TypeMirror componentType,
      boolean nullMarked,
      Mirrors mirrors,
      Origin origin) {
    List<? extends AnnotationMirror> onType = componentType.getAnnotationMirrors();
    List<String> nullness =
        Stream.of(field.getAnnotationMirrors(), field.asType().getAnnotationMirrors(), onType)
            .flatMap(List::stream)
            .map(Mirrors::qualifiedName)
            .toList();
    boolean nonNull =
        nullness.contains(JSPECIFY + "NonNull")
            || (nullMarked && nullness.stream().noneMatch(name -> name.endsWith(".Nullable")));
    // ECJ loses a field's annotations when one gives an array a lone enum constant.
    List<? extends AnnotationMirror> written =
        field.getAnnotationMirrors().isEmpty() ? onType : field.getAnnotationMirrors();
    return new Conventions(nonNull, mirrors.read(Mirrors.inPackage(CONSTRAINTS, written), origin));
  }

  /** The nearest marker decides: of the record, a class around it, its package or its module. */
  static boolean isNullMarked(Element element, boolean otherwise) {
    for (Element around = element; around != null; around = around.getEnclosingElement()) {
      List<String> names =
          around.getAnnotationMirrors().stream().map(Mirrors::qualifiedName).toList();
      boolean marked = names.contains(JSPECIFY + "NullMarked");
      if (marked != names.contains(JSPECIFY + "NullUnmarked")) {
        return marked;
      }
    }
    return otherwise;
  }
}
