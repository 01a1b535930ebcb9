package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** The source text of a record. */
record Declaration(String annotations, String name, List<Component> components) {

  record Component(String annotations, String type, String name) {
    static Component of(Column column, String annotations) {
      return new Component(annotations + column.annotations(), column.type().java(), column.path());
    }

    Component annotated(String more) {
      return new Component(more + annotations, type, name);
    }
  }

  /** On one line, so that an error's line tells its record. */
  String line() {
    return components.stream()
        .map(component -> component.annotations + component.type + " " + component.name)
        .collect(joining(", ", annotations + "record " + name + "(", ") {}"));
  }

  boolean mentions(String record) {
    return Pattern.compile("\\b" + record + "\\b").matcher(line()).find();
  }
}
