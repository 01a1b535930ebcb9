package dev.grainline.processor.grain;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** The one operation on sets that the JDK has no pure form of. */
public final class Sets {
  private Sets() {}

  public static <T> Set<T> union(Collection<T> first, Collection<T> second) {
    Set<T> both = new HashSet<>(first);
    both.addAll(second);
    return both;
  }
}
