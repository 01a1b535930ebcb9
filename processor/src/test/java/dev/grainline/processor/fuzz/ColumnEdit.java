package dev.grainline.processor.fuzz;

import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The ways in which a column can go. */
enum ColumnEdit {
  REMOVE,
  /** The component keeps its name, so records that map it compile, and get other SQL. */
  RENAME;

  Declarations on(Declarations all, RecordDeclaration record, Component component) {
    List<Component> components = new ArrayList<>(record.components());
    if (this == REMOVE) {
      components.remove(component);
    } else {
      Annotated name =
          new Annotated("Column", Map.of("value", "renamed"), Set.of("value"), component.origin());
      List<Annotated> annotations =
          Stream.concat(
                  component.annotations().stream().filter(use -> !use.name().equals(name.name())),
                  Stream.of(name))
              .toList();
      components.set(
          components.indexOf(component),
          new Component(
              component.name(),
              component.type(),
              annotations,
              component.conventions(),
              component.origin()));
    }
    SortedMap<String, RecordDeclaration> records = new TreeMap<>(all.records());
    records.put(
        record.name(),
        new RecordDeclaration(
            record.name(),
            record.packageName(),
            record.inSource(),
            record.isPublic(),
            record.generic(),
            record.annotations(),
            components,
            record.javadoc(),
            record.suppressed(),
            record.compiled(),
            record.origin()));
    return new Declarations(records, all.packages());
  }
}
