package dev.grainline.processor.javac;

import static java.util.Objects.requireNonNull;

import dev.grainline.Metrics;
import dev.grainline.References;
import dev.grainline.Stored;
import dev.grainline.internal.metrics.MetricResource;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Conventions;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.EnumDeclaration;
import dev.grainline.processor.declaration.JavaType;
import dev.grainline.processor.declaration.Javadoc;
import dev.grainline.processor.declaration.PackageDeclaration;
import dev.grainline.processor.declaration.Precompiled;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads the declarations out of the compiler's elements. */
public final class DeclarationReader {

  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final Findings findings;
  private final Mirrors mirrors;
  private final Set<String> inSource = new HashSet<>();
  private final Recall recall;
  private final Deque<String> pending = new ArrayDeque<>();
  private final Map<String, TypeElement> found = new HashMap<>();
  private final List<String> mentions = new ArrayList<>();
  private final SortedMap<String, RecordDeclaration> records = new TreeMap<>();
  private final SortedMap<String, PackageDeclaration> packages = new TreeMap<>();
  private final SortedSet<String> missing = new TreeSet<>();
  private final List<Origin> unresolved = new ArrayList<>();

  private DeclarationReader(ProcessingEnvironment environment, Recall recall, Findings findings) {
    this.recall = recall;
    this.environment = environment;
    this.elements = environment.getElementUtils();
    this.findings = findings;
    this.mirrors = new Mirrors(elements);
  }

  /**
   * Empty past a limit, or if a record mentions what does not exist; {@code unresolved} is told
   * where.
   */
  public static Optional<Declarations> read(
      ProcessingEnvironment environment,
      Roots roots,
      Recall recall,
      Findings findings,
      Consumer<Origin> unresolved) {
    DeclarationReader reader = new DeclarationReader(environment, recall, findings);
    recall.read().clear();
    // What a partial compile leaves out is read from class files; what was deleted has none.
    ModuleIndex earlier = ProjectResources.earlierIndex(environment);
    Stream.concat(roots.packages().stream(), earlier.packages().stream())
        .distinct()
        .map(reader.elements::getPackageElement)
        .filter(Objects::nonNull)
        .forEach(reader::readPackage);
    roots.types().stream()
        .map(reader.elements::getTypeElement)
        .filter(Objects::nonNull)
        .forEach(reader::visit);
    recall.leftOut().values().stream()
        .filter(Recall.Known::annotated)
        .forEach(known -> reader.pending.add(known.record().name()));
    Set<String> annotated = Set.copyOf(reader.pending);
    if (reader.pending.size() > Limit.TABLES.most()) {
      findings.add(Limit.TABLES.exceededAt(Origin.ofType(Collections.max(annotated))));
      return Optional.empty();
    }
    earlier.records().stream()
        .filter(name -> !reader.inSource.contains(name))
        .map(reader.elements::getTypeElement)
        .filter(Objects::nonNull)
        .forEach(reader::follow);
    while (!reader.pending.isEmpty()) {
      String name = reader.pending.remove();
      if (!reader.records.containsKey(name)) {
        reader.recallOrRead(name, annotated.contains(name));
      }
    }
    Optional<Origin> place =
        Stream.concat(reader.mirrors.unresolved().stream(), reader.unresolved.stream()).findFirst();
    place.ifPresent(unresolved);
    return place.isPresent()
        ? Optional.empty()
        : Optional.of(new Declarations(reader.records, reader.packages));
  }

  private void readPackage(PackageElement element) {
    String name = element.getQualifiedName().toString();
    Origin origin = Origin.ofPackage(name);
    List<Annotated> annotations = mirrors.read(element, origin);
    if (!annotations.isEmpty()) {
      packages.put(name, new PackageDeclaration(name, annotations, origin));
    }
  }

  /** Queues the annotated records in a type, and refuses annotations on anything else. */
  private void visit(TypeElement type) {
    Origin origin = Origin.ofType(type.getQualifiedName().toString());
    inSource.add(origin.owner());
    boolean isRecord = type.getKind() == ElementKind.RECORD;
    boolean annotated = !Mirrors.of(type).isEmpty();
    if (!isRecord) {
      mirrors.read(type, origin).stream()
          .findFirst()
          .ifPresent(
              use -> findings.add(Problem.NOT_A_RECORD, use.origin(), use.name(), "a record"));
    }
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof TypeElement nested) {
        visit(nested);
      } else if (member instanceof VariableElement) {
        boolean component = isRecord && !member.getModifiers().contains(Modifier.STATIC);
        for (Annotated use :
            mirrors.read(member, origin.inMember(member.getSimpleName().toString()))) {
          boolean stored = use.name().equals(Stored.class.getSimpleName());
          annotated |= component && !stored;
          if (stored ? member.getKind() != ElementKind.ENUM_CONSTANT : !component) {
            findings.add(
                Problem.NOT_A_RECORD,
                use.origin(),
                use.name(),
                stored ? "an enum constant" : "a record component");
          }
        }
      }
    }
    if (isRecord && annotated) {
      follow(type);
    }
  }

  private void follow(TypeElement type) {
    String name = type.getQualifiedName().toString();
    if (type.getKind() == ElementKind.RECORD) {
      found.put(name, type);
      pending.add(name);
      mentions.add(name);
    }
  }

  private void recallOrRead(String name, boolean annotated) {
    Recall.Known known = recall.leftOut().get(name);
    if (known == null) {
      mentions.clear();
      RecordDeclaration record =
          readRecord(requireNonNull(found.computeIfAbsent(name, elements::getTypeElement), name));
      known = new Recall.Known(record, annotated, List.copyOf(mentions));
    } else {
      pending.addAll(known.mentions());
    }
    records.put(name, known.record());
    if (known.record().inSource()) {
      recall.read().put(name, known);
    }
  }

  private RecordDeclaration readRecord(TypeElement type) {
    String name = type.getQualifiedName().toString();
    Origin origin = Origin.ofType(name);
    boolean own = inSource.contains(name);
    // The compiler reports what is missing for a source, and says nothing for a class file.
    Mirrors reader = own ? mirrors : new Mirrors(elements);
    missing.clear();
    List<Annotated> annotations = reader.read(type, origin);
    Set<String> suppressed = new HashSet<>(suppressed(type));
    Map<String, VariableElement> fields = new HashMap<>();
    boolean nullMarked =
        ForeignAnnotations.isNullMarked(type, own && ModuleMarker.isSet(environment));
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      fields.put(field.getSimpleName().toString(), field);
      suppressed.addAll(suppressed(field));
    }
    List<Component> components = new ArrayList<>();
    for (RecordComponentElement component : type.getRecordComponents()) {
      String member = component.getSimpleName().toString();
      Origin place = origin.inMember(member);
      VariableElement field = fields.get(member);
      components.add(
          new Component(
              member,
              typeOf(component.asType()),
              reader.read(component, place),
              field == null
                  ? Conventions.NONE
                  : ForeignAnnotations.of(field, component.asType(), nullMarked, reader, place),
              place));
      Mirrors.classesNamedBy(component).forEach(this::queue);
    }

    // What an upstream model is built from is that project's business.
    Mirrors.classesNamedBy(type).stream()
        .filter(
            named ->
                own
                    || annotations.stream()
                        .anyMatch(
                            use ->
                                use.name().equals(References.class.getSimpleName())
                                    && use.value().value().contentEquals(named.getQualifiedName())))
        .forEach(this::queue);
    if (own && !missing.isEmpty()) {
      unresolved.add(origin);
    }
    Precompiled compiled =
        own || annotations.isEmpty()
            ? null
            : ProjectResources.beside(environment, type, List.copyOf(missing));
    if (compiled != null
        && annotations.stream().anyMatch(use -> use.name().equals(Metrics.class.getSimpleName()))) {
      MetricResource.parse(compiled.descriptor()).stream()
          .flatMap(stored -> stored.facts().values().stream())
          .flatMap(fact -> fact.tables().stream())
          .map(table -> elements.getTypeElement(table.record()))
          .filter(Objects::nonNull)
          .forEach(this::follow);
    }
    return new RecordDeclaration(
        name,
        elements.getPackageOf(type).getQualifiedName().toString(),
        own,
        type.getModifiers().contains(Modifier.PUBLIC),
        !type.getTypeParameters().isEmpty(),
        annotations,
        components,
        own && !annotations.isEmpty() ? javadoc(type, origin) : Javadoc.NONE,
        suppressed,
        compiled,
        origin);
  }

  private void queue(TypeElement named) {
    if (named.asType().getKind() == TypeKind.ERROR) {
      missing.add(named.getQualifiedName().toString());
    } else {
      follow(named);
    }
  }

  private static List<String> suppressed(Element element) {
    SuppressWarnings annotation = element.getAnnotation(SuppressWarnings.class);
    return annotation == null
        ? List.of()
        : Stream.of(annotation.value()).map(key -> key.replaceFirst("^grainline:", "")).toList();
  }

  private Javadoc javadoc(TypeElement type, Origin origin) {
    String comment = elements.getDocComment(type);
    if (comment != null && isMarkdown(type)) {
      findings.add(Problem.MARKDOWN_JAVADOC, origin);
    }
    return comment == null ? Javadoc.NONE : Javadoc.parse(comment);
  }

  private boolean isMarkdown(TypeElement type) {
    try {
      // The method came with JDK 23, as did such comments.
      return String.valueOf(
              Elements.class.getMethod("getDocCommentKind", Element.class).invoke(elements, type))
          .equals("END_OF_LINE");
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private JavaType typeOf(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      missing.add(type.toString());
    }
    if (type.getKind().isPrimitive()) {
      return new JavaType.Named(type.getKind().name().toLowerCase(Locale.ROOT), true);
    }
    if (type.getKind() == TypeKind.TYPEVAR) {
      // The record is refused for being generic; any supported type keeps a second error away.
      return new JavaType.Named(String.class.getName(), false);
    }
    if (!(type instanceof DeclaredType declared)) {
      return new JavaType.Named(type.toString(), false);
    }
    TypeElement element = (TypeElement) declared.asElement();
    String name = element.getQualifiedName().toString();
    if (name.equals(List.class.getName()) && declared.getTypeArguments().size() == 1) {
      return new JavaType.JavaList(typeOf(declared.getTypeArguments().get(0)));
    }
    if (element.getKind() == ElementKind.RECORD && declared.getTypeArguments().isEmpty()) {
      follow(element);
      return new JavaType.RecordType(name);
    }
    if (element.getKind() != ElementKind.ENUM) {
      return new JavaType.Named(name, false);
    }
    List<EnumDeclaration.DeclaredConstant> constants =
        element.getEnclosedElements().stream()
            .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
            .map(
                constant -> {
                  Origin place = Origin.ofType(name).inMember(constant.getSimpleName().toString());
                  return new EnumDeclaration.DeclaredConstant(
                      constant.getSimpleName().toString(), mirrors.read(constant, place), place);
                })
            .toList();
    return new JavaType.EnumType(new EnumDeclaration(name, constants));
  }
}
