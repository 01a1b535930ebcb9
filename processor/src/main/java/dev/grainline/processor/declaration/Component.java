package dev.grainline.processor.declaration;

import dev.grainline.Aggregate;
import dev.grainline.Count;
import dev.grainline.Sum;
import dev.grainline.processor.diagnostic.Origin;
import java.util.List;

/** A record component. */
public record Component(
    String name, JavaType type, List<Annotated> annotations, Conventions conventions, Origin origin)
    implements Declaration {

  public boolean isPrimitive() {
    return type instanceof JavaType.Named named && named.primitive();
  }

  public boolean isAggregate() {
    return has(Sum.class) || has(Count.class) || has(Aggregate.class);
  }
}
