package dev.grainline.processor.javagen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.grainline.internal.types.ColumnType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** From column types to Java types, boxed. */
final class JavaTypes {
  private JavaTypes() {}

  /** {@code classes} knows the enums and records. */
  static TypeName of(ColumnType type, Function<String, ClassName> classes) {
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
    return ClassName.get(type instanceof ColumnType.Scalar scalar ? of(scalar) : BigDecimal.class);
  }

  static TypeName listOf(TypeName element) {
    return ParameterizedTypeName.get(ClassName.get(List.class), element);
  }

  private static Class<?> of(ColumnType.Scalar type) {
    return switch (type) {
      case TEXT, JSON, UNKNOWN -> String.class;
      case BOOLEAN -> Boolean.class;
      case SHORT -> Short.class;
      case INT -> Integer.class;
      case LONG -> Long.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DATE -> LocalDate.class;
      case UUID -> UUID.class;
      case INSTANT -> Instant.class;
      case ZONED -> OffsetDateTime.class;
      case WALL_CLOCK -> LocalDateTime.class;
    };
  }
}
