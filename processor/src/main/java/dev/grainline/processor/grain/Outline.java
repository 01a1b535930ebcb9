package dev.grainline.processor.grain;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is known of the values that an expression can have. Constants are {@link Marks}.
 *
 * @param constants it is always one of these, or starts with one of the {@code prefixes}; nothing
 *     is known if there are neither
 * @param pins for some constants, the ids that have one value wherever it has that one
 */
public record Outline(Set<String> constants, Set<String> prefixes, Map<String, Set<Integer>> pins) {
  public static final Outline ANY = new Outline(Set.of(), Set.of(), Map.of());

  public static Outline of(String mark) {
    return new Outline(Set.of(mark), Set.of(), Map.of());
  }

  public static Outline pinning(Map<String, Set<Integer>> pins) {
    return new Outline(Set.of(), Set.of(), pins);
  }

  /** The one value that it has, if that is known. */
  public Optional<String> constant() {
    return constants.size() == 1 && prefixes.isEmpty()
        ? constants.stream().findFirst()
        : Optional.empty();
  }

  public Set<Integer> pinnedBy(String mark) {
    return pins.getOrDefault(mark, Set.of());
  }

  public Outline withPins(Map<String, Set<Integer>> others) {
    return new Outline(constants, prefixes, others);
  }

  public Outline or(Outline other) {
    return isBounded() && other.isBounded()
        ? new Outline(
            Sets.union(constants, other.constants), Sets.union(prefixes, other.prefixes), Map.of())
        : ANY;
  }

  /** Whether no value is in both, counting NULLs as equal. */
  public boolean excludes(Outline other) {
    return isBounded()
        && other.isBounded()
        && Collections.disjoint(constants, other.constants)
        && !startsAnyOf(other)
        && !other.startsAnyOf(this);
  }

  private boolean startsAnyOf(Outline other) {
    return Stream.concat(other.constants.stream(), other.prefixes.stream())
        .anyMatch(text -> prefixes.stream().anyMatch(text::startsWith));
  }

  private boolean isBounded() {
    return !constants.isEmpty() || !prefixes.isEmpty();
  }
}
