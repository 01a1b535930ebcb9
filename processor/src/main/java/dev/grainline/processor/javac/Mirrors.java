package dev.grainline.processor.javac;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.diagnostic.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final List<Origin> unresolved = new ArrayList<>();

  Mirrors(Elements elements) {
    this.elements = elements;
  }

  /** Where a value is missing, or mentions something that does not exist. */
  List<Origin> unresolved() {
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
      String name = simpleName(mirror);
      Origin place = origin.inAnnotation(name, seen.merge(name, 1, Integer::sum) - 1);
      Map<String, Object> values = new HashMap<>();
      elements
          .getElementValuesWithDefaults(mirror)
          .forEach(
              (attribute, value) -> {
                String key = attribute.getSimpleName().toString();
                values.put(
                    key, plain(value, attribute.getReturnType().getKind() == TypeKind.ARRAY));
                if (items(value).stream().anyMatch(Mirrors::isUnresolved)) {
                  unresolved.add(place.inAttribute(key));
                }
              });
      if (values.size()
          < ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements())
              .size()) {
        unresolved.add(place);
      }
      Set<String> stated =
          mirror.getElementValues().keySet().stream()
              .map(attribute -> attribute.getSimpleName().toString())
              .collect(toSet());
      uses.add(new Annotated(name, values, stated, place));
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

  private static Object plain(AnnotationValue annotationValue, boolean array) {
    if (array) {
      return items(annotationValue).stream().map(item -> plain(item, false)).toList();
    }
    Object value = annotationValue.getValue();
    if (value instanceof VariableElement constant) {
      return constant.getSimpleName().toString();
    }
    if (value instanceof TypeMirror type) {

      return type instanceof DeclaredType declared
          ? ((TypeElement) declared.asElement()).getQualifiedName().toString()
          : type.toString();
    }

    return value;
  }

  /** Compilers pass on an error as a string. Only javac's class tells it from that very text. */
  private static boolean isUnresolved(AnnotationValue item) {
    Object value = item.getValue();
    return value instanceof TypeMirror type
        ? type.getKind() == TypeKind.ERROR
        : ("<error>".equals(value) || "<any>".equals(value))
            && !item.getClass().getSimpleName().equals("Constant");
  }
}
