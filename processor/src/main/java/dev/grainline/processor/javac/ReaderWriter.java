package dev.grainline.processor.javac;

import com.palantir.javapoet.ClassName;
import dev.grainline.DateDimension;
import dev.grainline.JdbcReader;
import dev.grainline.MetricQuery;
import dev.grainline.Source;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.javagen.MetricQuerySource;
import dev.grainline.processor.javagen.ReaderSource;
import dev.grainline.processor.javagen.RowShape;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.TypedQuery;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.runtime.MetricPlanner;
import java.io.IOException;
import java.io.Writer;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Writes the class of each {@code @JdbcReader} and {@code @MetricQuery} once. Java must be written
 * before the last round.
 */
public final class ReaderWriter {
  /** The annotations that ask for a class. */
  static final List<Class<? extends Annotation>> REQUESTS =
      List.of(MetricQuery.class, JdbcReader.class);

  private final Set<String> records = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final Findings findings = new Findings();
  private boolean waiting;

  /** Whether this round or an earlier one has brought a record whose reader is not written yet. */
  public boolean isWaiting(Set<? extends TypeElement> annotations) {
    waiting |=
        annotations.stream()
            .anyMatch(
                type ->
                    REQUESTS.stream()
                        .map(Class::getName)
                        .anyMatch(type.getQualifiedName()::contentEquals));
    return waiting;
  }

  /** Whether the round brings nothing but readers, which change no model. */
  public boolean wroteAllOf(RoundEnvironment round) {
    return round.getRootElements().stream()
        .allMatch(
            root ->
                root instanceof TypeElement type
                    && written.contains(type.getQualifiedName().toString()));
  }

  /** Why readers could not be written. */
  public List<Finding> findings() {
    return findings.all();
  }

  public void write(
      ProcessingEnvironment environment, Declarations declarations, Warehouse warehouse) {
    waiting = false;
    for (RecordDeclaration record : declarations.records().values()) {
      Optional<Annotated> use =
          REQUESTS.stream().flatMap(type -> record.find(type).stream()).findFirst();
      if (record.inSource() && use.isPresent() && records.add(record.name())) {
        Request request = new Request(environment, record, use.get());
        if (record.has(MetricQuery.class)) {
          request.writeQuery(warehouse);
        } else {
          request.writeReader(declarations, warehouse);
        }
      }
    }
  }

  private final class Request {
    private final ProcessingEnvironment environment;
    private final RecordDeclaration record;
    private final Annotated use;

    Request(ProcessingEnvironment environment, RecordDeclaration record, Annotated use) {
      this.environment = environment;
      this.record = record;
      this.use = use;
    }

    void writeQuery(Warehouse warehouse) {
      Optional<TypedQuery> query =
          warehouse.queries().stream()
              .filter(each -> each.record().equals(record.name()))
              .findFirst();
      if (environment.getElementUtils().getTypeElement(MetricPlanner.class.getName()) == null) {
        refuse("its class needs dev.grainline:grainline-runtime. Add that to the dependencies");
      }
      query.ifPresent(
          found ->
              Stream.concat(
                      Stream.of(record.name()),
                      Stream.concat(
                              found.componentTypes().stream(), found.parameters().values().stream())
                          .flatMap(
                              type ->
                                  type instanceof ColumnType.Enumerated constants
                                      ? Stream.of(constants.javaName())
                                      : Stream.empty()))
                  .forEach(this::checkAccess));
      write(
          MetricQuerySource.nameOf(className(record.name())),
          query
              .filter(found -> !findings.hasErrorsIn(record.name()))
              .map(found -> new MetricQuerySource(found, this::className).text(record))
              .orElseGet(() -> MetricQuerySource.placeholder(className(record.name()))));
    }

    void writeReader(Declarations declarations, Warehouse warehouse) {
      String text =
          warehouse.models().stream()
              .filter(model -> model.relation().record().equals(record.name()))
              .findFirst()
              .flatMap(model -> source(model, declarations))
              .orElseGet(() -> ReaderSource.placeholder(className(record.name())));
      write(ReaderSource.nameOf(className(record.name())), text);
    }

    private void write(ClassName generated, String text) {
      String name = generated.canonicalName();
      try (Writer file =
          environment.getFiler().createSourceFile(name, element(record.name())).openWriter()) {
        file.write(text);
        written.add(name);
      } catch (FilerException e) {
        findings.add(
            Problem.NAME_COLLISION,
            use.origin(),
            "reader's name",
            name,
            "another class",
            "Rename one, or keep generated sources out of the source roots.");
      } catch (IOException e) {
        environment
            .getMessager()
            .printMessage(
                Diagnostic.Kind.ERROR, "Grainline could not write " + name + ": " + e.getMessage());
      }
    }

    private Optional<String> source(Model model, Declarations declarations) {
      if (record.has(Source.class)) {
        refuse("a source's columns have types of their own. Read it through a @View entity");
      } else if (record.has(DateDimension.class)) {
        refuse("the record is empty. Read a @Mart from it");
      }
      Optional<RowShape.NestedRecord> shape = RowShape.of(model.relation(), declarations);
      shape.stream().flatMap(RowShape::all).forEach(this::check);
      return shape
          .filter(found -> !record.generic() && !findings.hasErrorsIn(record.name()))
          .map(
              found ->
                  new ReaderSource(model.relation(), this::className)
                      .text(found, record.isPublic()));
    }

    private void check(RowShape shape) {
      if (shape instanceof RowShape.NestedRecord group) {
        checkAccess(group.record());
      } else if (shape instanceof RowShape.Leaf leaf) {
        ColumnType type = leaf.column().type();
        ColumnType element = type.element();
        if (element instanceof ColumnType.Enumerated constants) {
          checkAccess(constants.javaName());
        } else if (element instanceof ColumnType.Document) {
          refuse(
              "\"%s\" is a JSON document, and readers parse none. Make it a @Json String, or take its values with @From"
                  .formatted(leaf.column().path()));
        }
      }
    }

    private void checkAccess(String type) {
      boolean samePackage = className(type).packageName().equals(record.packageName());
      boolean visible =
          Stream.<Element>iterate(
                  element(type), TypeElement.class::isInstance, Element::getEnclosingElement)
              .map(Element::getModifiers)
              .allMatch(
                  given ->
                      samePackage
                          ? !given.contains(Modifier.PRIVATE)
                          : given.contains(Modifier.PUBLIC));
      if (!visible) {
        refuse(
            "it cannot see %s. Make that and the classes around it %s"
                .formatted(type, samePackage ? "package-private or public" : "public"));
      }
    }

    private void refuse(String cause) {
      findings.add(Problem.NO_READER, use.origin(), use.name(), cause);
    }

    private ClassName className(String name) {
      return ClassName.get(element(name));
    }

    private TypeElement element(String name) {
      return environment.getElementUtils().getTypeElement(name);
    }
  }
}
