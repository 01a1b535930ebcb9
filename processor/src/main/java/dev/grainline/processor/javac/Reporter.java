package dev.grainline.processor.javac;

import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Hands findings to the compiler, each at the most exact place that it can show. */
public final class Reporter {
  private final ProcessingEnvironment environment;

  public Reporter(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  public void report(List<Finding> findings) {
    Optional<SourceTrees> trees = SourceTrees.of(environment);
    for (Finding finding : findings) {
      Diagnostic.Kind kind =
          finding.problem().isError() ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING;
      Element element = element(finding.origin());
      if (element == null) {
        environment.getMessager().printMessage(kind, finding.message());
      } else if (!trees.map(source -> source.print(kind, finding, element)).orElse(false)) {
        Origin origin = finding.origin();
        environment
            .getMessager()
            .printMessage(
                kind,
                finding.message()
                    + (origin.offset() < 0
                        ? ""
                        : " (at character " + (origin.offset() + 1) + " of the SQL)"),
                element);
      }
    }
  }

  /**
   * Says that no output comes, unless javac reports the cause: it does for a source that still
   * mentions something unknown in the last round.
   */
  public void reportUnresolved(Origin place) {
    Element element = element(place);
    if (element == null
        || SourceTrees.of(environment).filter(trees -> trees.hasSource(element)).isEmpty()) {
      report(
          List.of(
              Finding.of(
                  Problem.BAD_SETTING,
                  place,
                  "The compiler gives no value for a type or a constant here, so no model was"
                      + " checked or written. Put it on the class path, or write it out. Only javac"
                      + " can pass on the texts \"<error>\" and \"<any>\".")));
    }
  }

  /** For a component, its field: on JDK 17 the component itself has no position. */
  private @Nullable Element element(Origin origin) {
    Elements elements = environment.getElementUtils();
    Element owner =
        origin.isPackage()
            ? elements.getPackageElement(origin.owner())
            : elements.getTypeElement(origin.owner());
    if (owner == null || origin.member() == null) {
      return owner;
    }
    return ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
        .filter(field -> field.getSimpleName().contentEquals(origin.member()))
        .map(Element.class::cast)
        .findFirst()
        .orElse(owner);
  }
}
