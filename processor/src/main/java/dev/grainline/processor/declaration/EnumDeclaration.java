package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;
import java.util.List;

/** An enum that a component uses. */
public record EnumDeclaration(String name, List<DeclaredConstant> constants) {

  /** One of its constants. */
  public record DeclaredConstant(String name, List<Annotated> annotations, Origin origin)
      implements Declaration {}
}
