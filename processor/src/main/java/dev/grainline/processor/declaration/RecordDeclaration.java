package dev.grainline.processor.declaration;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record, from source or from a class file.
 *
 * @param name the qualified name
 * @param suppressed the values of {@code @SuppressWarnings} on it or its components
 * @param compiled null for a record in source, or one without annotations
 */
public record RecordDeclaration(
    String name,
    String packageName,
    boolean inSource,
    boolean isPublic,
    boolean generic,
    List<Annotated> annotations,
    List<Component> components,
    Javadoc javadoc,
    Set<String> suppressed,
    @Nullable Precompiled compiled,
    Origin origin)
    implements Declaration {

  public String simpleName() {
    return Identifiers.simpleName(name);
  }

  public Optional<Component> component(String componentName) {
    return components.stream()
        .filter(component -> component.name().equals(componentName))
        .findFirst();
  }

  public List<String> componentNames() {
    return components.stream().map(Component::name).toList();
  }

  public boolean suppresses(Problem problem) {
    return suppressed.contains(problem.tag());
  }
}
