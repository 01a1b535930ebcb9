package dev.grainline.processor.grain;

import java.util.Set;

/**
 * The versions of an SCD2 table, in rows that were made from it.
 *
 * @param version the ids that tell one version from all others
 * @param starts the values that say when it began, as {@code ends} say when it ended
 */
public record Versioning(
    Set<Integer> key, Set<Integer> version, Set<Integer> starts, Set<Integer> ends) {

  /** Adds a value that keeps the order of another, and so can stand for it. */
  Versioning alias(int known, int other) {
    return new Versioning(
        key,
        version,
        starts.contains(known) ? Sets.union(starts, Set.of(other)) : starts,
        ends.contains(known) ? Sets.union(ends, Set.of(other)) : ends);
  }
}
