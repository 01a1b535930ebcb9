package dev.grainline.processor.declaration;

import java.util.List;

/**
 * What other libraries' annotations say about a component.
 *
 * @param nonNull by JSpecify
 * @param constraints those of Jakarta Validation, in source order
 */
public record Conventions(boolean nonNull, List<Annotated> constraints) {
  public static final Conventions NONE = new Conventions(false, List.of());

  /** The constraints of these names that a plain {@code validate} call would check. */
  public List<Annotated> named(String... names) {
    return constraints.stream()
        .filter(use -> List.of(names).contains(use.name()))
        .filter(
            use ->
                use.list("groups").isEmpty()
                    || use.list("groups").stream()
                        .anyMatch(
                            group -> group.value().equals("jakarta.validation.groups.Default")))
        .toList();
  }

  public boolean forbidsNull() {
    return nonNull || !named("NotNull", "NotEmpty", "NotBlank").isEmpty();
  }
}
