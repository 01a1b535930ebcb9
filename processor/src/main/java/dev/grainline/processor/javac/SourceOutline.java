package dev.grainline.processor.javac;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.grainline.processor.javagen.MetricQuerySource;
import dev.grainline.processor.javagen.ReaderSource;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * What a source offers to others and takes from them, by simple name and so erring towards more.
 *
 * @param types the qualified names of its types, nested ones included
 * @param offers the simple names of those and of the classes generated for them
 * @param mentions every identifier in it, and what it offers, which may clash with another's
 * @param starImports the packages that it imports whole
 * @param surface all of it that the declarations in another source can depend on
 */
record SourceOutline(
    String text,
    String packageName,
    Set<String> types,
    Set<String> offers,
    Set<String> mentions,
    Set<String> starImports,
    String surface) {

  /** By the name of the file. */
  static Map<String, SourceOutline> of(List<SourceFile> files) throws IOException {
    Map<String, SourceOutline> outlines = new HashMap<>();
    if (!files.isEmpty()) {
      for (CompilationUnitTree unit : SourceFile.parser(files).parse()) {
        outlines.put(unit.getSourceFile().getName(), of(unit));
      }
    }
    return outlines;
  }

  private static SourceOutline of(CompilationUnitTree unit) throws IOException {
    String text = unit.getSourceFile().getCharContent(true).toString();
    String packageName = Objects.toString(unit.getPackageName(), "");
    Set<String> types = new HashSet<>();
    unit.getTypeDecls()
        .forEach(type -> addTypes(packageName.isEmpty() ? "" : packageName + ".", type, types));
    Set<String> offers =
        types.stream()
            .map(type -> type.substring(type.lastIndexOf('.') + 1))
            .flatMap(
                name ->
                    Stream.of(name, name + ReaderSource.SUFFIX, name + MetricQuerySource.SUFFIX))
            .collect(toSet());
    Set<String> mentions = new HashSet<>(offers);
    new TreeScanner<@Nullable Void, Set<String>>() {
      @Override
      public @Nullable Void visitIdentifier(IdentifierTree tree, Set<String> names) {
        names.add(tree.getName().toString());
        return null;
      }

      @Override
      public @Nullable Void visitMemberSelect(MemberSelectTree tree, Set<String> names) {
        names.add(tree.getIdentifier().toString());
        return super.visitMemberSelect(tree, names);
      }
    }.scan(unit, mentions);
    Set<String> starImports =
        unit.getImports().stream()
            .map(line -> line.getQualifiedIdentifier().toString())
            .filter(name -> name.endsWith(".*"))
            .map(name -> name.substring(0, name.length() - 2))
            .collect(toSet());
    // Lombok makes constants of a record's components.
    boolean bare =
        !types.isEmpty()
            && !mentions.contains("lombok")
            && unit.getTypeDecls().stream().allMatch(SourceOutline::isBareRecord);
    String surface =
        bare
            ? packageName
                + unit.getTypeDecls().stream()
                    .map(ClassTree.class::cast)
                    .map(
                        type ->
                            List.of(
                                type.getModifiers().getFlags(),
                                type.getSimpleName(),
                                type.getTypeParameters()))
                    .toList()
            : text;
    return new SourceOutline(text, packageName, types, offers, mentions, starImports, surface);
  }

  private static void addTypes(String prefix, Tree tree, Set<String> types) {
    if (tree instanceof ClassTree type) {
      String name = prefix + type.getSimpleName();
      types.add(name);
      type.getMembers().forEach(member -> addTypes(name + ".", member, types));
    }
  }

  /** With no constant and no type in it, whether its own or inherited. */
  private static boolean isBareRecord(Tree tree) {
    return tree instanceof ClassTree type
        && type.getKind() == Tree.Kind.RECORD
        && type.getImplementsClause().isEmpty()
        && type.getMembers().stream()
            .allMatch(
                member ->
                    member instanceof VariableTree field
                        && !field.getModifiers().getFlags().contains(Modifier.STATIC));
  }
}
