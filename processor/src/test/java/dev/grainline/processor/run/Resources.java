package dev.grainline.processor.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;

/** The files that lie beside these tests. */
final class Resources {
  private Resources() {}

  static String text(String name) {
    try (InputStream file = requireNonNull(Resources.class.getResourceAsStream(name), name)) {
      return new String(file.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path path(String name) {
    return Path.of(URI.create(Resources.class.getResource(name).toString()));
  }
}
