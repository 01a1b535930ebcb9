package dev.grainline.processor.declaration;

/** The type of a component. */
public sealed interface JavaType {

  /** A primitive, a class by its qualified name, or any other type as Java spells it. */
  record Named(String name, boolean primitive) implements JavaType {}

  record JavaList(JavaType element) implements JavaType {}

  record RecordType(String name) implements JavaType {}

  record EnumType(EnumDeclaration declaration) implements JavaType {}
}
