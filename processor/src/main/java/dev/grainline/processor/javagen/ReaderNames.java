package dev.grainline.processor.javagen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import java.util.function.Function;

/** The classes inside a reader that make up its queries. */
record ReaderNames(
    ClassName fields,
    ClassName field,
    ClassName listField,
    ClassName filter,
    ClassName query,
    TypeVariableName value) {
  /**
   * Names the classes, which would hide those of the user's that have no package to tell them by.
   *
   * @param used the user's records and enums that the reader mentions
   */
  static ReaderNames of(ClassName reader, List<ClassName> used) {
    NameAllocator names = new NameAllocator();
    used.stream()
        .filter(type -> type.packageName().isEmpty())
        .map(type -> type.topLevelClassName().simpleName())
        .distinct()
        .forEach(names::newName);
    Function<String, ClassName> nested = name -> reader.nestedClass(names.newName(name));
    return new ReaderNames(
        nested.apply("Fields"),
        nested.apply("Field"),
        nested.apply("ListField"),
        nested.apply("Filter"),
        nested.apply("Query"),
        TypeVariableName.get(names.newName("T")));
  }
}
