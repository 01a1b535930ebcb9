package dev.grainline.processor.declaration;

import dev.grainline.processor.diagnostic.Origin;

/** A string, or the qualified name in a class literal, with its place. */
public record Written(String value, Origin origin) {

  public boolean isEmpty() {
    return value.isEmpty();
  }
}
