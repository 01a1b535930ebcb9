package dev.grainline.processor.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The texts that the jar holds. */
public final class Bundled {
  private Bundled() {}

  public static String text(Class<?> beside, String name) {
    try (InputStream stream = requireNonNull(beside.getResourceAsStream(name), name)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
