package dev.grainline.processor.javac;

import java.util.SortedSet;
import java.util.TreeSet;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.util.ElementFilter;

/** The names of the types and packages in the sources, gathered over the rounds. */
public record Roots(SortedSet<String> types, SortedSet<String> packages) {

  public Roots() {
    this(new TreeSet<>(), new TreeSet<>());
  }

  public void add(RoundEnvironment round) {
    ElementFilter.typesIn(round.getRootElements())
        .forEach(type -> types.add(type.getQualifiedName().toString()));
    ElementFilter.packagesIn(round.getRootElements())
        .forEach(element -> packages.add(element.getQualifiedName().toString()));
  }
}
