package dev.grainline.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A many-to-one link, as its owner declares it.
 *
 * @param target the qualified name of a record
 * @param keys empty if the declaration has an error
 * @param asOf the owner's column whose time picks the version
 */
public record Reference(
    String name, String target, List<Key> keys, @Nullable String asOf, boolean current) {

  /**
   * One part of the key.
   *
   * @param ours a column of the owner
   * @param theirs a component of the target; null for the only one of its grain
   */
  public record Key(String ours, @Nullable String theirs) {}
}
