package dev.grainline.processor.catalog;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;

/** Spells types as the records do, where the model knows only what a column holds. */
record DeclaredTypes(Declarations declarations) {
  /** A column that no component declares by itself, such as a flattened one, can be NULL. */
  String of(String record, String component, ColumnType type) {
    boolean primitive =
        declarations
            .find(record)
            .flatMap(found -> found.component(component))
            .filter(Component::isPrimitive)
            .isPresent();
    return primitive ? type.label() : boxed(type);
  }

  private static String boxed(ColumnType type) {
    if (type instanceof ColumnType.Native own) {
      return "@SqlType(\"" + own.sql() + "\") " + boxed(own.held());
    }
    if (type instanceof ColumnType.ListOf list) {
      return "List<" + boxed(list.element()) + ">";
    }
    boolean hasPrimitive =
        type.isInteger() || type.isFloating() || type == ColumnType.Scalar.BOOLEAN;
    return hasPrimitive ? type.javaClass().getSimpleName() : type.label();
  }
}
