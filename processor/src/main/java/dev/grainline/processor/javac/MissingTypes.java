package dev.grainline.processor.javac;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import dev.grainline.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * The commands do not run other processors, so javac misses the types that those generate, and
 * their annotations if they are not on the class path. This tells which of those errors matter.
 */
final class MissingTypes {
  private static final Pattern MISSING =
      Pattern.compile(
          "compiler\\.err\\.(cant\\.resolve.*|doesnt\\.exist|import\\.static\\.not\\.found|static\\.imp\\.only.*)");

  /** The packages whose annotations change a model. */
  private static final Pattern READ =
      Pattern.compile(
          "(dev\\.grainline|jakarta\\.validation\\.constraints|org\\.jspecify\\.annotations)\\.[A-Z*].*");

  /** An unknown annotation is taken for a slip of ours, unless an import shows whose it is. */
  private static final Map<String, Pattern> STAR_IMPORTS =
      Map.of(
          "lombok",
          Pattern.compile(
              "Builder|With|NonNull|Singular|Getter|ToString|Generated|CustomLog|Locked|Synchronized|SneakyThrows|(All|No|Required)ArgsConstructor|Field(NameConstants|Defaults)|Accessors|Delegate|ExtensionMethod|WithBy|Jacksonized|X?Slf4j|Log(4j2?)?|(Commons|JBoss)Log|Flogger"),
          "io.soabase.recordbuilder",
          Pattern.compile("RecordBuilder\\w*"));

  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final List<String> imports;
  private final List<Tree> needed = new ArrayList<>();

  private MissingTypes(JavaFileObject source) throws IOException {
    JavacTask parser = SourceFile.parser(List.of(source));
    unit = parser.parse().iterator().next();
    positions = Trees.instance(parser).getSourcePositions();
    imports =
        unit.getImports().stream().map(line -> line.getQualifiedIdentifier().toString()).toList();
    unit.getImports().stream()
        .filter(line -> READ.matcher(line.getQualifiedIdentifier().toString()).matches())
        .forEach(needed::add);
    unit.getPackageAnnotations().forEach(use -> note(use, true));
    unit.getTypeDecls().forEach(this::visit);
  }

  /**
   * Leaves out the errors about what no model needs.
   *
   * @param stalled whether a record names a type or a constant that does not exist
   */
  static List<Diagnostic<? extends JavaFileObject>> relevant(
      List<Diagnostic<? extends JavaFileObject>> all, boolean stalled) throws IOException {
    List<Diagnostic<? extends JavaFileObject>> relevant = new ArrayList<>();
    Map<SourceFile, MissingTypes> files = new HashMap<>();
    for (Diagnostic<? extends JavaFileObject> found : all) {
      if (!stalled
          && MISSING.matcher(String.valueOf(found.getCode())).matches()
          && found.getSource() instanceof SourceFile source) {
        if (!files.containsKey(source)) {
          files.put(source, new MissingTypes(source));
        }
        if (!files.get(source).needs(found.getPosition())) {
          continue;
        }
      }
      relevant.add(found);
    }
    return relevant;
  }

  private boolean needs(long position) {
    return needed.stream()
        .anyMatch(
            tree ->
                positions.getStartPosition(unit, tree) <= position
                    && position < positions.getEndPosition(unit, tree));
  }

  private void visit(Tree tree) {
    if (tree instanceof ClassTree type) {
      boolean mayBeRead = type.getKind() == Tree.Kind.RECORD || type.getKind() == Tree.Kind.ENUM;
      type.getModifiers().getAnnotations().forEach(use -> note(use, mayBeRead));
      for (Tree member : type.getMembers()) {
        visit(member);
        if (mayBeRead && member instanceof VariableTree field) {
          field.getModifiers().getAnnotations().forEach(use -> note(use, true));
          if (field.getType() instanceof AnnotatedTypeTree annotated) {
            annotated.getAnnotations().forEach(use -> note(use, true));
          }
        }
      }
    }
  }

  /** Without such an annotation, a model could silently lose a rule. */
  private void note(AnnotationTree use, boolean mayBeRead) {
    String name = use.getAnnotationType().toString();
    if (name.matches("(.*\\.)?Null(M|Unm)arked")
        || (mayBeRead && (name.matches("(.*\\.)?Nullable") || !isForeign(name)))) {
      needed.add(use.getAnnotationType());
      unit.getImports().stream()
          .filter(line -> line.getQualifiedIdentifier().toString().endsWith("." + name))
          .forEach(needed::add);
    }
  }

  private boolean isForeign(String name) {
    String head = name.replaceFirst("\\..*", "");
    Optional<String> qualified =
        !head.equals(name) && Character.isLowerCase(head.charAt(0))
            ? Optional.of(name)
            : imports.stream().filter(line -> line.endsWith("." + head)).findFirst();
    // With the simple name of one of ours, it may be ours with a slip in the package.
    return qualified
        .map(
            full ->
                !READ.matcher(full).matches()
                    && Project.class.getResource(
                            full.replaceFirst(".*?\\.(?=[A-Z])", "") + ".class")
                        == null)
        .orElseGet(
            () ->
                STAR_IMPORTS.entrySet().stream()
                    .anyMatch(
                        library ->
                            library.getValue().matcher(head).matches()
                                && imports.stream()
                                    .anyMatch(
                                        line ->
                                            line.startsWith(library.getKey() + ".")
                                                && line.endsWith("*"))));
  }
}
