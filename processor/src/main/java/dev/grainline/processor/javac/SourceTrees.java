package dev.grainline.processor.javac;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Finds places in javac's syntax trees, which reach further than the Messager's elements do. */
final class SourceTrees {
  private final Trees trees;

  private SourceTrees(Trees trees) {
    this.trees = trees;
  }

  /** Empty on another compiler. */
  static Optional<SourceTrees> of(ProcessingEnvironment environment) {
    try {
      return Optional.of(new SourceTrees(Trees.instance(environment)));
    } catch (IllegalArgumentException | LinkageError e) {
      return Optional.empty();
    }
  }

  boolean hasSource(Element element) {
    return trees.getPath(element) != null;
  }

  /** False if the element has no source. */
  boolean print(Diagnostic.Kind kind, Finding finding, Element element) {
    TreePath path = trees.getPath(element);
    if (path == null) {
      return false;
    }
    Origin origin = finding.origin();
    CompilationUnitTree unit = path.getCompilationUnit();
    Optional<AnnotationTree> annotation =
        annotations(path.getLeaf()).stream()
            .flatMap(SourceTrees::unwrap)
            .filter(
                use ->
                    origin.annotation() != null
                        && use.getAnnotationType()
                            .toString()
                            .matches(
                                "(dev\\.grainline\\.|jakarta\\.validation\\.constraints\\.)?"
                                    + origin.annotation()))
            .skip(origin.repeat())
            .findFirst();
    Optional<ExpressionTree> value =
        annotation
            .flatMap(use -> value(use, origin.attribute()))
            .map(
                given ->
                    origin.item() >= 0 && items(given).size() > origin.item()
                        ? items(given).get(origin.item())
                        : given);
    Tree place = value.<Tree>map(tree -> tree).or(() -> annotation).orElse(path.getLeaf());
    trees.printMessage(
        kind,
        finding.message() + (origin.offset() < 0 ? "" : inside(unit, place, origin.offset())),
        place,
        unit);
    return true;
  }

  /** The caret cannot go inside a literal, so the message itself shows the place. */
  private String inside(CompilationUnitTree unit, Tree literal, int offset) {
    String fallback = " (at character " + (offset + 1) + " of the SQL)";
    if (!(literal instanceof LiteralTree)) {
      return fallback;
    }
    try {
      String source = unit.getSourceFile().getCharContent(true).toString();
      int start = (int) trees.getSourcePositions().getStartPosition(unit, literal);
      String file = unit.getSourceFile().getName().replaceFirst("(?s).*[/\\\\]", "");
      return start < 0
          ? fallback
          : "\n"
              + StringLiterals.excerpt(
                  file, source, StringLiterals.position(source, start, offset));
    } catch (IOException e) {
      return fallback;
    }
  }

  private static List<? extends AnnotationTree> annotations(Tree declaration) {
    if (declaration instanceof ClassTree type) {
      return type.getModifiers().getAnnotations();
    }
    if (declaration instanceof VariableTree field) {
      return field.getModifiers().getAnnotations();
    }
    if (declaration instanceof CompilationUnitTree unit) {
      return unit.getPackageAnnotations();
    }
    return declaration instanceof PackageTree info ? info.getAnnotations() : List.of();
  }

  private static Stream<AnnotationTree> unwrap(AnnotationTree annotation) {
    boolean container = annotation.getAnnotationType().toString().endsWith(".List");
    return container
        ? value(annotation, "value").stream()
            .flatMap(list -> items(list).stream())
            .filter(AnnotationTree.class::isInstance)
            .map(AnnotationTree.class::cast)
        : Stream.of(annotation);
  }

  private static Optional<ExpressionTree> value(
      AnnotationTree annotation, @Nullable String attribute) {
    for (ExpressionTree argument : annotation.getArguments()) {
      boolean named = argument instanceof AssignmentTree;
      if ((named ? ((AssignmentTree) argument).getVariable().toString() : "value")
          .equals(attribute)) {
        return Optional.of(named ? ((AssignmentTree) argument).getExpression() : argument);
      }
    }
    return Optional.empty();
  }

  private static List<? extends ExpressionTree> items(ExpressionTree value) {
    return value instanceof NewArrayTree array ? array.getInitializers() : List.of(value);
  }
}
