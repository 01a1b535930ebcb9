package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;

/** A string, or the qualified name in a class literal, with its place. */
public record Written(String value, Origin origin) {

  public boolean isEmpty() {
    return value.isEmpty();
  }

  /** Engines end a text at NUL, and UTF-8 has no bytes for half a surrogate pair. */
  public boolean isStorable() {
    return value
        .codePoints()
        .noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE);
  }
}
