package dev.grainline.processor.resolve;

import dev.grainline.DateDimension;
import dev.grainline.Entity;
import dev.grainline.FileSource;
import dev.grainline.Mart;
import dev.grainline.Seed;
import dev.grainline.Source;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.RecordDeclaration;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.stream.Stream;

/** What a record is in the warehouse. */
public enum Role {
  SOURCE(Source.class, "bronze"),
  FILE(FileSource.class, "bronze"),
  SEED(Seed.class, "bronze"),
  ENTITY(Entity.class, "silver"),
  MART(Mart.class, "gold"),
  CALENDAR(DateDimension.class, "gold");

  final Class<? extends Annotation> annotation;
  final String defaultSchema;

  Role(Class<? extends Annotation> annotation, String defaultSchema) {
    this.annotation = annotation;
    this.defaultSchema = defaultSchema;
  }

  public static Optional<Role> of(RecordDeclaration record) {
    return Stream.of(values()).filter(role -> record.has(role.annotation)).findFirst();
  }

  Annotated on(RecordDeclaration record) {
    return record.find(annotation).orElseThrow();
  }

  public boolean isInput() {
    return this == SOURCE || this == FILE || this == SEED;
  }
}
