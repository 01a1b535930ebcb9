package dev.grainline.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reference, matched with the grain of its target. */
public record Link(Reference reference, Relation target, List<Pair> pairs, @Nullable Column asOf) {

  /** Two columns that must be equal. */
  public record Pair(Column ours, Column theirs) {}
}
