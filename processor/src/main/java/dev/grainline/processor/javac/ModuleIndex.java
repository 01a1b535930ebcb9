package dev.grainline.processor.javac;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.Precompiled;
import dev.grainline.processor.declaration.RecordDeclaration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The annotated packages and records of a module, noted beside its classes. An IDE compiles only
 * the files that have changed, and the Filer cannot list the others.
 */
record ModuleIndex(List<String> packages, List<String> records) {
  static final String PATH = "META-INF/grainline/declarations.txt";
  private static final String PACKAGE = "package ";
  private static final String RECORD = "record ";

  static ModuleIndex of(Declarations declarations) {
    return new ModuleIndex(
        List.copyOf(declarations.packages().keySet()),
        declarations.records().values().stream()
            .filter(ModuleIndex::isOwn)
            .map(RecordDeclaration::name)
            .toList());
  }

  static ModuleIndex parse(String text) {
    return new ModuleIndex(names(text, PACKAGE), names(text, RECORD));
  }

  String text() {
    return Stream.concat(
            packages.stream().map(PACKAGE::concat), records.stream().map(RECORD::concat))
        .collect(joining("\n", "", "\n"));
  }

  private static boolean isOwn(RecordDeclaration record) {
    Precompiled compiled = record.compiled();
    return record.inSource() || (compiled != null && compiled.ownModule());
  }

  private static List<String> names(String text, String prefix) {
    return text.lines()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }
}
