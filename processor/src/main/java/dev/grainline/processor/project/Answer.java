package dev.grainline.processor.project;

import dev.grainline.processor.sync.Refusal;
import java.util.Optional;

/**
 * How a command ended: with a result or with a refusal, after which nothing has changed.
 *
 * @param diagnostics the errors and warnings in the sources, as javac words them
 */
public record Answer<T>(String diagnostics, Optional<T> result, String refusal) {
  public T orRefuse() throws Refusal {
    return result.orElseThrow(() -> new Refusal(refusal));
  }
}
