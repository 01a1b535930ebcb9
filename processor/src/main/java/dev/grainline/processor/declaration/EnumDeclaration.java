package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;
import java.util.List;

/** An enum that a component uses. */
public record EnumDeclaration(String name, List<Constant> constants) {

  /** One of its constants. */
  public record Constant(String name, List<Annotated> annotations, Origin origin)
      implements Declaration {}
}
