package dev.grainline.processor.javagen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.grainline.internal.types.ColumnType;
import java.util.List;
import java.util.function.Function;

/** From column types to Java types, boxed. */
final class JavaTypes {
  private JavaTypes() {}

  /** {@code classes} knows the enums and records. */
  static TypeName of(ColumnType type, Function<String, ClassName> classes) {
    if (type instanceof ColumnType.Native own) {
      return of(own.held(), classes);
    }
    if (type instanceof ColumnType.ListOf list) {
      return listOf(of(list.element(), classes));
    }
    if (type instanceof ColumnType.Document document) {
      ClassName record = classes.apply(document.record());
      return document.many() ? listOf(record) : record;
    }
    if (type instanceof ColumnType.Enumerated constants) {
      return classes.apply(constants.javaName());
    }
    return TypeName.get(type.javaClass());
  }

  static TypeName listOf(TypeName element) {
    return ParameterizedTypeName.get(ClassName.get(List.class), element);
  }
}
