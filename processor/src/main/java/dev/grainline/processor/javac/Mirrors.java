package dev.grainline.processor.javac;

import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.diagnostic.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads Grainline's annotations off an element. */
final class Mirrors {
  private static final String PACKAGE = "dev.grainline.";
  private static final String CONTAINER = ".List";

  private final Elements elements;
  private boolean unresolved;

  Mirrors(Elements elements) {
    this.elements = elements;
  }

  /** Whether a value mentioned something that does not exist, which the compiler will report. */
  boolean sawUnresolved() {
    return unresolved;
  }

  /** The element's Grainline annotations in source order, with repeated ones unwrapped. */
  static List<AnnotationMirror> of(Element element) {
    return inPackage(PACKAGE, element.getAnnotationMirrors());
  }

  static List<AnnotationMirror> inPackage(String prefix, List<? extends AnnotationMirror> all) {
    List<AnnotationMirror> ours = new ArrayList<>();
    for (AnnotationMirror mirror : all) {
      String name = qualifiedName(mirror);
      if (name.startsWith(prefix) && Character.isUpperCase(name.charAt(prefix.length()))) {
        if (name.endsWith(CONTAINER)) {
          mirror
              .getElementValues()
              .values()
              .forEach(
                  items ->
                      items(items).stream()
                          .map(AnnotationValue::getValue)
                          .filter(AnnotationMirror.class::isInstance)
                          .forEach(item -> ours.add((AnnotationMirror) item)));
        } else {
          ours.add(mirror);
        }
      }
    }
    return ours;
  }

  static String simpleName(AnnotationMirror mirror) {
    return mirror.getAnnotationType().asElement().getSimpleName().toString();
  }

  static String qualifiedName(AnnotationMirror mirror) {
    return ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  static List<AnnotationValue> items(AnnotationValue value) {
    return value.getValue() instanceof List<?> list
        ? list.stream().map(AnnotationValue.class::cast).toList()
        : List.of(value);
  }

  List<Annotated> read(Element element, Origin origin) {
    return read(of(element), origin);
  }

  List<Annotated> read(List<AnnotationMirror> mirrors, Origin origin) {
    List<Annotated> uses = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    for (AnnotationMirror mirror : mirrors) {
      Map<String, Object> values = new HashMap<>();
      elements
          .getElementValuesWithDefaults(mirror)
          .forEach(
              (attribute, value) ->
                  values.put(
                      attribute.getSimpleName().toString(),
                      plain(value, attribute.getReturnType().getKind() == TypeKind.ARRAY)));
      // An attribute that is required and missing is the compiler's to report.
      unresolved |=
          values.size()
              < ElementFilter.methodsIn(
                      mirror.getAnnotationType().asElement().getEnclosedElements())
                  .size();
      String name = simpleName(mirror);
      uses.add(
          new Annotated(
              name, values, origin.inAnnotation(name, seen.merge(name, 1, Integer::sum) - 1)));
    }
    return uses;
  }

  /** The records and other classes that the element's annotations name. */
  static List<TypeElement> classesNamedBy(Element element) {
    return of(element).stream()
        .flatMap(mirror -> mirror.getElementValues().values().stream())
        .flatMap(value -> items(value).stream())
        .map(AnnotationValue::getValue)
        .filter(DeclaredType.class::isInstance)
        .map(type -> (TypeElement) ((DeclaredType) type).asElement())
        .toList();
  }

  private Object plain(AnnotationValue annotationValue, boolean array) {
    if (array) {
      return items(annotationValue).stream().map(item -> plain(item, false)).toList();
    }
    Object value = annotationValue.getValue();
    if (value instanceof VariableElement constant) {
      return constant.getSimpleName().toString();
    }
    if (value instanceof TypeMirror type) {
      unresolved |= type.getKind() == TypeKind.ERROR;
      return type instanceof DeclaredType declared
          ? ((TypeElement) declared.asElement()).getQualifiedName().toString()
          : type.toString();
    }
    unresolved |= "<error>".equals(value) || "<any>".equals(value);
    return value;
  }
}
