package dev.grainline.processor.declaration;

import dev.grainline.Aggregate;
import dev.grainline.Avg;
import dev.grainline.Count;
import dev.grainline.CountDistinct;
import dev.grainline.Sum;
import dev.grainline.processor.diagnostic.Origin;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A record component. */
public record Component(
    String name, JavaType type, List<Annotated> annotations, Conventions conventions, Origin origin)
    implements Declaration {

  public boolean isPrimitive() {
    return type instanceof JavaType.Named named && named.primitive();
  }

  public boolean isAggregate() {
    return aggregate()
        .filter(use -> use.written("of").value().equals(Annotated.NO_CLASS))
        .isPresent();
  }

  /** Whether it aggregates the rows of another table. */
  public boolean isRollUp() {
    return aggregate().isPresent() && !isAggregate();
  }

  public Optional<Annotated> aggregate() {
    return annotations.isEmpty()
        ? Optional.empty()
        : Stream.of(Sum.class, Count.class, Aggregate.class, Avg.class, CountDistinct.class)
            .flatMap(type -> find(type).stream())
            .findFirst();
  }
}
