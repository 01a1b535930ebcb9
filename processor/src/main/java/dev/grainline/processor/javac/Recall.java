package dev.grainline.processor.javac;

import dev.grainline.processor.declaration.RecordDeclaration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stands in for the sources that one compilation leaves out, with what an earlier one read. */
public final class Recall {
  /**
   * A record in the sources.
   *
   * @param annotated false if it is read only because another mentions it
   */
  record Known(RecordDeclaration record, boolean annotated, List<String> mentions) {}

  private final Map<String, Known> leftOut;
  private final Map<String, Known> read = new HashMap<>();

  /** For a compilation of all the sources. */
  public Recall() {
    this(Map.of());
  }

  private Recall(Map<String, Known> leftOut) {
    this.leftOut = leftOut;
  }

  Map<String, Known> leftOut() {
    return leftOut;
  }

  /** Filled by the compilation, with the records that it left out too. */
  Map<String, Known> read() {
    return read;
  }

  /** For the next compilation, which leaves out these types. */
  Recall of(Set<String> types) {
    Map<String, Known> kept = new HashMap<>(read);
    kept.keySet().retainAll(types);
    return new Recall(kept);
  }
}
