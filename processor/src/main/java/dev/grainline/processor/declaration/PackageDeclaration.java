package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;
import java.util.List;

/** A package's {@code package-info}. */
public record PackageDeclaration(String name, List<Annotated> annotations, Origin origin)
    implements Declaration {}
