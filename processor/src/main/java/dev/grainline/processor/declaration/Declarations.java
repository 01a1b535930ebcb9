package dev.grainline.processor.declaration;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * Everything that one compilation declares.
 *
 * @param records those in the sources and all that they mention, by qualified name
 * @param packages the annotated ones, by name
 */
public record Declarations(
    SortedMap<String, RecordDeclaration> records, SortedMap<String, PackageDeclaration> packages) {

  public Optional<RecordDeclaration> find(String name) {
    return Optional.ofNullable(records.get(name));
  }

  public RecordDeclaration get(String name) {
    return requireNonNull(records.get(name), name);
  }

  /** For a finding about the whole compilation. */
  public Origin firstPlace() {
    return Origin.ofType(records.isEmpty() ? "" : records.firstKey());
  }

  /** The record, then each annotated package around it, nearest first. */
  public List<Declaration> outwardFrom(RecordDeclaration record) {
    List<Declaration> chain = new ArrayList<>(List.of(record));
    for (String name = record.packageName();
        !name.isEmpty();
        name = name.substring(0, Math.max(0, name.lastIndexOf('.')))) {
      PackageDeclaration found = packages.get(name);
      if (found != null) {
        chain.add(found);
      }
    }
    return chain;
  }

  /** The records that it names in a component's type or in an annotation. */
  public List<String> mentionedBy(RecordDeclaration record) {
    List<Object> values = new ArrayList<>();
    record.annotations().forEach(use -> values.addAll(use.values().values()));
    for (Component component : record.components()) {
      component.annotations().forEach(use -> values.addAll(use.values().values()));
      JavaType type = component.type();
      while (type instanceof JavaType.JavaList list) {
        type = list.element();
      }
      if (type instanceof JavaType.RecordType named) {
        values.add(named.name());
      }
    }
    return values.stream()
        .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value))
        .map(String::valueOf)
        .filter(name -> find(name).isPresent())
        .toList();
  }
}
